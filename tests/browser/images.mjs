// Makes image files in the browser, and sets their corners.

/** The bytes of an image file of some strokes. `turned` stores it a quarter turn anticlockwise, as a phone does. */
export async function encodeImage(page, strokes, options = {}) {
  const base64 = await page.evaluate(
    async ([
      strokes,
      { size: [width, height] = [800, 600], paper = "#e8e4da", ink = "#111", type = "image/png", turned },
    ]) => {
      const canvas = turned ? new OffscreenCanvas(height, width) : new OffscreenCanvas(width, height);
      const context = canvas.getContext("2d");
      if (turned) context.setTransform(0, -1, 1, 0, 0, width);
      Object.assign(context, {
        fillStyle: paper,
        strokeStyle: ink,
        lineWidth: 3.5,
        lineJoin: "round",
        lineCap: "round",
      });
      context.fillRect(0, 0, width, height);
      for (const stroke of strokes) context.stroke(new Path2D(`M${stroke.map(({ x, y }) => `${x} ${y}`).join(" ")}`));
      return new Uint8Array(await (await canvas.convertToBlob({ type })).arrayBuffer()).toBase64();
    },
    [strokes, options],
  );
  return Buffer.from(base64, "base64");
}

/** Drags a corner of the visible outline to a position given in fractions of the picture's size. */
export async function dragCorner(page, name, [x, y]) {
  const frame = await page.locator(".outline:visible").boundingBox();
  await page.getByRole("button", { name: `${name} corner` }).hover();
  await page.mouse.down();
  await page.mouse.move(frame.x + x * frame.width, frame.y + y * frame.height);
  await page.mouse.up();
}
