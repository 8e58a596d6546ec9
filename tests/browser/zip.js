// @ts-check
// Reads a zip, so that two can be compared whatever their compression.

import { inflateRawSync } from "node:zlib";

/** Each member as its directory lists it, with its checksum. @param {Buffer} zip One with no comment. */
export function unzipped(zip) {
  const end = zip.length - 22;
  const members = [];
  for (let at = zip.readUInt32LE(end + 16); at < end; ) {
    const [nameLength, extra, comment] = [28, 30, 32].map((field) => zip.readUInt16LE(at + field));
    const header = zip.readUInt32LE(at + 42);
    const start = header + 30 + zip.readUInt16LE(header + 26) + zip.readUInt16LE(header + 28);
    const packed = zip.subarray(start, start + zip.readUInt32LE(at + 20));
    const content = zip.readUInt16LE(at + 10) ? inflateRawSync(packed) : packed;
    members.push({ path: zip.toString("utf8", at + 46, at + 46 + nameLength), crc: zip.readUInt32LE(at + 16), content });
    at += 46 + nameLength + extra + comment;
  }
  return members;
}
