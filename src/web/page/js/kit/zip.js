// @ts-check
// A zip made of blobs, which the browser may keep on disk. The engine could make it only with every picture in memory.

const [FILE, LISTING, END] = [0x04034b50, 0x02014b50, 0x06054b50];
const [VERSION, UTF8_NAMES, UNCOMPRESSED] = [20, 0x800, 0];
/** Midnight on 1 January 1980, as in the engine's zips. */
const [TIME, DATE] = [0, 0x21];

const CRC_TABLE = Uint32Array.from({ length: 256 }, (_, crc) => {
  for (let bit = 0; bit < 8; bit++) crc = crc & 1 ? 0xedb88320 ^ (crc >>> 1) : crc >>> 1;
  return crc;
});

/** @param {Blob} blob */
async function crcOf(blob) {
  const bytes = new Uint8Array(await blob.arrayBuffer());
  let crc = -1;
  for (let index = 0; index < bytes.length; index++) crc = CRC_TABLE[(crc ^ bytes[index]) & 0xff] ^ (crc >>> 8);
  return ~crc;
}

/** Fields of two bytes, and of four, with the low byte first. @param {...number} numbers */
const short = (...numbers) => numbers.flatMap((number) => [number & 0xff, (number >>> 8) & 0xff]);
/** @param {...number} numbers */
const long = (...numbers) => numbers.flatMap((number) => short(number, number >>> 16));

export class Zip {
  /** @type {Blob[]} */
  #files = [];
  /** @type {number[]} */
  #directory = [];
  #size = 0;

  /** @param {string} path @param {Blob} content */
  async add(path, content) {
    const [name, crc] = [new TextEncoder().encode(path), await crcOf(content)];
    const about = [...short(VERSION, UTF8_NAMES, UNCOMPRESSED, TIME, DATE), ...long(crc, content.size, content.size), ...short(name.length, 0)];
    const file = new Blob([Uint8Array.from([...long(FILE), ...about, ...name]), content]);
    this.#directory.push(...long(LISTING), ...short(VERSION), ...about, ...short(0, 0, 0), ...long(0, this.#size), ...name);
    this.#files.push(file);
    this.#size += file.size;
  }

  finish() {
    const count = this.#files.length;
    const end = [...long(END), ...short(0, 0, count, count), ...long(this.#directory.length, this.#size), ...short(0)];
    return new Blob([...this.#files, Uint8Array.from([...this.#directory, ...end])]);
  }
}
