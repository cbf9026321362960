// What a film's pictures are made of: a panelled room, gilt frames, and candles. It imports nothing.

/** @typedef {CanvasRenderingContext2D} Pen */

/**
 * A picture that is painted once, and then copied into each frame.
 * @param {number} width
 * @param {number} height
 * @param {(pen: Pen) => void} paint
 */
export function layer(width, height, paint) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  paint(/** @type {Pen} */ (canvas.getContext("2d")));
  return canvas;
}

/**
 * @param {CanvasGradient} gradient
 * @param {string[]} colours Evenly spaced.
 */
export function blend(gradient, ...colours) {
  colours.forEach((colour, at) => gradient.addColorStop(at / (colours.length - 1), colour));
  return gradient;
}

/** A wall that is out of focus, with the blurred lights of far candles. */
export function paintRoom() {
  return layer(1560, 880, (pen) => {
    pen.fillStyle = blend(
      pen.createRadialGradient(780, 430, 60, 780, 430, 950),
      "#4b2313",
      "#2a120a",
      "#0d0605",
    );
    pen.fillRect(0, 0, 1560, 880);
    pen.filter = "blur(5px)";
    pen.strokeStyle = "#d9a04a22";
    for (let left = -90; left < 1560; left += 350) {
      pen.lineWidth = 9;
      pen.strokeRect(left, 60, 290, 560);
      pen.lineWidth = 3;
      pen.strokeRect(left + 24, 84, 242, 512);
    }
    pen.fillStyle = "#0b0504b0";
    pen.fillRect(0, 680, 1560, 200);
    pen.filter = "blur(3px)";
    for (let light = 0; light < 34; light++) {
      pen.fillStyle = `rgb(255 ${165 + (light % 4) * 14} 90 / ${0.04 + (light % 5) * 0.017})`;
      pen.beginPath();
      pen.arc((light * 457) % 1560, 130 + ((light * 191) % 420), 9 + ((light * 7) % 23), 0, 2 * Math.PI);
      pen.fill();
    }
  });
}

/** An oval portrait in its frame, 800 by 960. @param {HTMLImageElement} picture */
export function paintFramed(picture) {
  return layer(800, 960, (pen) => {
    const oval = (/** @type {number} */ grown) => {
      pen.beginPath();
      pen.ellipse(400, 470, 300 + grown, 375 + grown, 0, 0, 2 * Math.PI);
    };
    Object.assign(pen, { shadowColor: "#000", shadowBlur: 50, shadowOffsetY: 22, fillStyle: "#1a0d07" });
    oval(44);
    pen.fill();
    pen.shadowColor = "transparent";
    pen.save();
    oval(0);
    pen.clip();
    if (picture.naturalWidth > 0) {
      const scale = Math.max(600 / picture.naturalWidth, 750 / picture.naturalHeight);
      const [width, height] = [scale * picture.naturalWidth, scale * picture.naturalHeight];
      pen.drawImage(picture, 400 - width / 2, 95 - (height - 750) / 4, width, height);
    }
    pen.fillStyle = blend(
      pen.createRadialGradient(370, 410, 120, 400, 470, 420),
      "#ffb45a12",
      "#2a100418",
      "#0a0402c0",
    );
    pen.fillRect(0, 0, 800, 960);
    pen.restore();
    const gilt = blend(
      pen.createLinearGradient(90, 100, 720, 860),
      "#f8e0a0",
      "#b8863a",
      "#ecc673",
      "#7a4f1a",
      "#c79542",
      "#4a2e0e",
    );
    for (const [grown, lineWidth, strokeStyle] of [
      [21, 46, gilt],
      [1, 4, "#2a1606"],
      [17, 13, "#3a1f0888"],
      [34, 3, "#fff0c088"],
      [44, 3, "#2a1606"],
    ]) {
      Object.assign(pen, { lineWidth, strokeStyle });
      oval(Number(grown));
      pen.stroke();
    }
    // A dashed line with round ends makes the frame's row of beads.
    Object.assign(pen, { lineWidth: 9, lineCap: "round", strokeStyle: gilt });
    pen.setLineDash([0.1, 14]);
    oval(17);
    pen.stroke();
  });
}

export function paintGlow() {
  return layer(256, 256, (pen) => {
    pen.fillStyle = blend(
      pen.createRadialGradient(128, 128, 0, 128, 128, 128),
      "#ffc270b0",
      "#ff9a3a48",
      "#ff8a2a22",
      "#ff7a1e0c",
      "#ff7a1e00",
    );
    pen.fillRect(0, 0, 256, 256);
  });
}

/** From -1 to 1. It follows from the time alone, so that every showing is the same. @param {number} time */
export function flicker(time) {
  return 0.5 * Math.sin(7.3 * time) + 0.3 * Math.sin(12.9 * time + 1.7) + 0.2 * Math.sin(2.1 * time + 0.4);
}

/**
 * @param {Pen} pen
 * @param {HTMLCanvasElement} glow
 * @param {{ x: number, y: number, size: number }} wick
 * @param {number} time
 */
export function drawCandle(pen, glow, { x, y, size }, time) {
  const [height, lean] = [62 + 5 * flicker(time), 5 * flicker(0.6 * time + 9)];
  pen.save();
  pen.translate(x, y);
  pen.scale(size, size);
  pen.fillStyle = blend(
    pen.createLinearGradient(0, 10, 0, 330),
    "#ffdf9e",
    "#c98b48",
    "#6b4020",
    "#2c170c",
    "#140a0600",
  );
  pen.fill(new Path2D("M-21 14q9-6 21-2t21-4q4 20 2 44q-1 10-3 4V330H-20V70q-5 6-5-8z"));
  pen.fillStyle = "#2a1408";
  pen.fillRect(-1.2, -4, 2.4, 17);
  pen.fillStyle = blend(
    pen.createLinearGradient(0, 6, 0, -height),
    "#6a70d080",
    "#fff3c8",
    "#fffdf0",
    "#ffe08a",
    "#ff9a30",
  );
  pen.fill(new Path2D(`M0 5C-19 2-11-30 ${lean} ${-height}C11-30 19 2 0 5`));
  pen.globalCompositeOperation = "lighter";
  const reach = 230 + 12 * flicker(time);
  pen.drawImage(glow, -reach, -22 - reach, 2 * reach, 2 * reach);
  pen.restore();
}
