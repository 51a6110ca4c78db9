/** The bytes of an 800×600 image file of `strokes`, dark on light, encoded by the browser of `page`. */
export async function encodePicture(page, strokes, { type = "image/png" } = {}) {
  const base64 = await page.evaluate(
    async ([strokes, type]) => {
      const context = new OffscreenCanvas(800, 600).getContext("2d");
      Object.assign(context, { fillStyle: "#e8e4da", strokeStyle: "#111", lineWidth: 3.5, lineJoin: "round" });
      context.fillRect(0, 0, 800, 600);
      for (const stroke of strokes) context.stroke(new Path2D(`M${stroke.map(({ x, y }) => `${x} ${y}`).join(" ")}`));
      return new Uint8Array(await (await context.canvas.convertToBlob({ type })).arrayBuffer()).toBase64();
    },
    [strokes, type],
  );
  return Buffer.from(base64, "base64");
}
