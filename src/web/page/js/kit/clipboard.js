// @ts-check
// Copying text, also at a plain http address.

/**
 * Copies all of a field, and leaves it selected. It must follow a tap at once.
 * @param {HTMLTextAreaElement} area
 * @param {boolean} isHtml An editor that shows formatting then gets it formatted.
 * @returns {Promise<boolean>} Whether the browser allowed it.
 */
export async function copyText(area, isHtml) {
  /** @param {ClipboardEvent} event */
  function offerBoth(event) {
    event.preventDefault();
    for (const type of ["text/plain", "text/html"]) event.clipboardData?.setData(type, area.value);
  }
  area.select();
  if (isHtml) document.addEventListener("copy", offerBoth);
  // The clipboard's own interface is missing at a plain http address.
  const isCopied = document.execCommand("copy");
  document.removeEventListener("copy", offerBoth);
  if (isCopied || !navigator.clipboard) return isCopied;
  return navigator.clipboard.writeText(area.value).then(
    () => true,
    () => false,
  );
}
