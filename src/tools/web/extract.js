// Returns the page's text blocks with their positions. Runs in an isolated world, out of reach of the page's scripts.
(() => {
  const MAX_RUN = 300;
  const MAX_WIDTH = 2000;
  /** @type {{ y: number, text: string, heading: boolean, links: [string, string][] }[]} */
  const blocks = [];
  const range = document.createRange();

  /**
   * @param {Node} root
   * @param {number} offset The top of its frame.
   */
  function read(root, offset) {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT | NodeFilter.SHOW_ELEMENT);
    /** @type {Element | null} */
    let current = null;
    for (let node = walker.nextNode(); node; node = walker.nextNode()) {
      if (node instanceof Element && node.shadowRoot) read(node.shadowRoot, offset);
      const parent = node.parentElement;
      if (
        !(node instanceof Text) ||
        !parent?.checkVisibility({ visibilityProperty: true, opacityProperty: true })
      ) {
        continue;
      }
      let holder = parent;
      while (holder.parentElement && getComputedStyle(holder).display.startsWith("inline")) {
        holder = holder.parentElement;
      }
      // A long text is cut at spaces, so that each part has its own position.
      for (const part of node.data.matchAll(/[^]{1,200}\S*/g)) {
        range.setStart(node, part.index);
        range.setEnd(node, part.index + part[0].length);
        const box = range.getBoundingClientRect();
        if (part[0].trim() && (box.width < 2 || box.right < 0)) continue;
        let block = blocks.at(-1);
        if (!block || holder !== current || (block.text.length > MAX_RUN && /^\s/.test(part[0]))) {
          if (!part[0].trim()) continue;
          block = {
            y: Math.max(0, Math.round(box.top + offset)),
            text: "",
            heading: /^H\d$/.test(holder.tagName),
            links: [],
          };
          blocks.push(block);
          current = holder;
        }
        block.text += part[0];
        const link = parent.closest("a")?.href;
        if (typeof link === "string" && link) block.links.push([part[0], link]);
      }
    }
  }

  /** Lets a page that scrolls in an inner box grow to its full height. */
  function unroll() {
    const isMainBox = (/** @type {Element} */ box) =>
      box.scrollHeight > box.clientHeight + 50 &&
      box.clientWidth * box.clientHeight > (innerWidth * innerHeight) / 3 &&
      /auto|scroll/.test(getComputedStyle(box).overflowY);
    let box = /** @type {HTMLElement | null | undefined} */ (
      [...document.querySelectorAll("body, body *")].find(isMainBox)
    );
    for (; box; box = box.parentElement) {
      const position = getComputedStyle(box).position.replace("fixed", "absolute");
      const loosened = {
        height: "auto",
        "max-height": "none",
        bottom: "auto",
        overflow: "visible",
        position,
      };
      for (const [name, value] of Object.entries(loosened)) box.style.setProperty(name, value, "important");
    }
  }

  /** Shrinks a page that is laid out wider than the window. One wide table is no reason to. Returns the scale. */
  function fitWidth() {
    const root = document.documentElement;
    const frames = [...document.querySelectorAll("body, body > *, body > * > *, body > * > * > *")];
    const boxes = frames.map((frame) => frame.getBoundingClientRect());
    const main = boxes.filter((box) => box.left < innerWidth && box.height >= document.body.offsetHeight / 2);
    const width = Math.min(MAX_WIDTH, root.scrollWidth, Math.max(0, ...main.map((box) => box.right)));
    if (width <= innerWidth + 1) return 1;
    const scale = innerWidth / width;
    root.style.cssText += `; width: ${width}px; transform: scale(${scale}); transform-origin: 0 0`;
    return scale;
  }

  // What is in a frame cannot be read from here, so it cannot be checked, and is not shown.
  for (const frame of document.querySelectorAll("iframe, frame, embed, object, video, audio")) {
    frame.setAttribute("style", "visibility: hidden !important");
  }
  scrollTo(0, 0);
  unroll();
  const fullHeight = document.documentElement.scrollHeight;
  const scale = fitWidth();
  read(document.body, 0);
  return JSON.stringify({
    url: location.href,
    title: document.title,
    height: Math.ceil(fullHeight * scale),
    blocks: blocks.slice(0, 4000),
  });
})();
