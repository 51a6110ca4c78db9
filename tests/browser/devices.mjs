// Pen and finger input, which Playwright offers only through the DevTools protocol.

const SWIPE_STEP_COUNT = 10;

export async function createDevices(page) {
  const session = await page.context().newCDPSession(page);
  const pen = (type, { x, y }) =>
    session.send("Input.dispatchMouseEvent", {
      type,
      x,
      y,
      pointerType: "pen",
      button: "left",
      buttons: type === "mouseReleased" ? 0 : 1,
      force: 0,
    });
  const touch = (type, ...touchPoints) => session.send("Input.dispatchTouchEvent", { type, touchPoints });
  const swipe = async (from, to) => {
    await touch("touchStart", from);
    for (let step = 1; step <= SWIPE_STEP_COUNT; step++) {
      const fraction = step / SWIPE_STEP_COUNT;
      await touch("touchMove", { x: from.x + fraction * (to.x - from.x), y: from.y + fraction * (to.y - from.y) });
    }
    await touch("touchEnd");
  };
  return { pen, touch, swipe };
}

/** The center of an element, in window coordinates. */
export async function getCenter(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}
