// Real touches, which Playwright's own taps cannot drag or pinch.

/** Each finger is a point on the screen. */
export async function fingersOn(page) {
  const screen = await page.context().newCDPSession(page);
  const send = (type, ...fingers) =>
    screen.send("Input.dispatchTouchEvent", { type, touchPoints: fingers.map((finger, id) => ({ ...finger, id })) });
  const [down, move, up] = ["touchStart", "touchMove", "touchEnd"].map((type) => send.bind(null, type));

  async function drag(first, ...rest) {
    await down(first);
    for (const point of rest) await move(point);
    await up();
  }

  /** Spreads two fingers until they are so many times as far apart. */
  async function pinch({ x, y }, times) {
    const apart = (half) => [-half, half].map((by) => ({ x: x + by, y }));
    await down(...apart(20));
    await move(...apart(30));
    await move(...apart(20 * times));
    await up();
  }
  return { down, move, up, drag, pinch, touch: ({ x, y }) => page.touchscreen.tap(x, y) };
}

/** Gives the place on the screen of a point in an element, which is so many units wide and high. */
export async function measure(locator, width, height, { isFromFoot = false } = {}) {
  await locator.waitFor();
  const box = await locator.evaluate((element) => element.getBoundingClientRect().toJSON());
  return (x, y) => ({
    x: box.x + (box.width * x) / width,
    y: box.y + box.height * (isFromFoot ? 1 - y / height : y / height),
  });
}
