// Reads the document that package view wrote into the page.

const arrayTypes = { uint8: Uint8Array, int32: Int32Array, float32: Float32Array };

/** Returns the document, with a typed array in place of each reference to one. */
async function readDocument() {
  const doc = JSON.parse(byId("data").textContent);
  const text = atob(doc.bytes);
  const packed = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) packed[i] = text.charCodeAt(i);
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"));
  const bytes = await new Response(stream).arrayBuffer();
  delete doc.bytes;
  const resolve = (value) => {
    if (value === null || typeof value !== "object") return value;
    if (value.array) return new arrayTypes[value.array](bytes, value.offset, value.length);
    for (const key in value) value[key] = resolve(value[key]);
    return value;
  };
  return resolve(doc);
}
