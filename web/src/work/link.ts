// A link's fragment: its version, a dot, and the work's JSON, compressed with zlib and in base64url.
// Zlib has a checksum, so a link that a chat has cut short never opens as other work.

import { readWork, sketchOf, Unreadable, type Work } from "./work";

const VERSION = "1";
export const MOST_CHARACTERS = 100_000;
export const MOST_BYTES = 1_000_000;

/** Stops as soon as there are too many bytes, since a short link can hold a vast text. */
async function through(
  transform: CompressionStream | DecompressionStream,
  bytes: Uint8Array<ArrayBuffer>,
): Promise<Uint8Array> {
  let length = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, next) {
      length += chunk.length;
      if (length <= MOST_BYTES) next.enqueue(chunk);
      else next.error(new Unreadable("it holds more than the limit of 1 MB"));
    },
  });
  const reader = new Blob([bytes]).stream().pipeThrough(transform).pipeThrough(limit).getReader();
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  for (let read = await reader.read(); !read.done; read = await reader.read())
    chunks.push(read.value.slice());
  return new Uint8Array(await new Blob(chunks).arrayBuffer());
}

/** Without its `#`. There is none for work that is past a link's limits. */
export async function fragmentOf(work: Work): Promise<string | null> {
  const json = new TextEncoder().encode(JSON.stringify(sketchOf(work)));
  // The rest is left for what zlib adds to bytes that it cannot shorten.
  if (json.length > 0.99 * MOST_BYTES) return null;
  const packed = await through(new CompressionStream("deflate"), json);
  const base64 = btoa(Array.from(packed, (byte) => String.fromCharCode(byte)).join(""));
  const fragment = `${VERSION}.${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
  return fragment.length <= MOST_CHARACTERS ? fragment : null;
}

export async function workOf(fragment: string): Promise<Work> {
  if (fragment.length > MOST_CHARACTERS)
    throw new Unreadable("it is longer than the limit of 100,000 characters");
  // What follows may be the end of the sentence that the link stood in.
  const [, version, base64] = /^(\d+)\.([\w-]*)/.exec(fragment) ?? [];
  if (base64 === undefined) throw new Unreadable("it is not one of this page's links");
  if (version !== VERSION) throw new Unreadable("it was made by a later release of this page");
  try {
    const packed = Uint8Array.from(atob(base64.replaceAll("-", "+").replaceAll("_", "/")), (own) =>
      own.charCodeAt(0),
    );
    return readWork(
      JSON.parse(new TextDecoder().decode(await through(new DecompressionStream("deflate"), packed))),
    );
  } catch (cause) {
    throw cause instanceof Unreadable ? cause : new Unreadable("it is damaged or cut short", { cause });
  }
}
