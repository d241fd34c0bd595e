// Files that the visitor takes away.

import { html } from "../dom";

/** Sharp on a dense screen. */
const SCALE = 2;
/** The tallest canvas that every browser draws. */
const MOST_PIXELS = 16_000;
/** A browser may start to read a download some time after the click. */
const KEPT_MILLISECONDS = 60_000;

export function save(file: Blob, name: string): void {
  const address = URL.createObjectURL(file);
  html("a", { href: address, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(address), KEPT_MILLISECONDS);
}

export async function pngOf(svg: Blob): Promise<Blob> {
  const image = html("img", { src: URL.createObjectURL(svg) });
  try {
    await image.decode();
    const scale = Math.min(SCALE, MOST_PIXELS / image.naturalHeight);
    const canvas = new OffscreenCanvas(image.naturalWidth * scale, image.naturalHeight * scale);
    canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
    return await canvas.convertToBlob({ type: "image/png" });
  } finally {
    URL.revokeObjectURL(image.src);
  }
}
