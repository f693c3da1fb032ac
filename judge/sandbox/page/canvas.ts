// A canvas takes every drawing and keeps none. What is read back from it is a guess.
import { guess, guessPixels } from "./guesses.ts";
import { standIn, standInClass } from "./stand-ins.ts";
import { type PageWindow, define } from "./window.ts";

const SETTINGS = {
  ...{ fillStyle: "#000000", strokeStyle: "#000000", lineWidth: 1, lineCap: "butt", lineJoin: "miter" },
  ...{ globalAlpha: 1, font: "10px sans-serif", textAlign: "start", textBaseline: "alphabetic" },
};

export function addCanvas(window: PageWindow): void {
  const { Blob, HTMLCanvasElement, Uint8ClampedArray } = window;
  class ImageData {
    readonly data: Uint8ClampedArray;
    readonly width: number;
    readonly height: number;
    constructor(first: number | Uint8ClampedArray, second: number) {
      const isEmpty = typeof first === "number";
      this.data = isEmpty ? new Uint8ClampedArray(4 * Math.abs(first * second)) : first;
      this.width = isEmpty ? first : second;
      this.height = this.data.length / 4 / this.width;
    }
  }
  class CanvasRenderingContext2D {
    constructor(readonly canvas: object) {
      Object.assign(this, SETTINGS);
    }
    measureText = (): object => standIn("measureText", { width: guessPixels("measureText") });
    isPointInPath = (): boolean => guess("isPointInPath", false, true);
    createImageData = (width: number | ImageData, height: number): ImageData =>
      typeof width === "number" ? new ImageData(width, height) : new ImageData(width.width, width.height);
    getImageData(_x: number, _y: number, width: number, height: number): ImageData {
      const image = new ImageData(width, height);
      image.data.fill(guessPixels("getImageData"));
      return image;
    }
  }
  const contexts = new WeakMap<object, object>();
  define(HTMLCanvasElement.prototype, {
    getContext() {
      if (!contexts.has(this)) contexts.set(this, standIn("canvas", new CanvasRenderingContext2D(this)));
      return contexts.get(this);
    },
    toDataURL: () => guess("toDataURL", "data:,", "data:,other"),
    toBlob: (callback: BlobCallback, type = "image/png") =>
      void window.setTimeout(() => callback(new Blob([guess("toBlob", "", "other")], { type }))),
  });
  define(window, { ImageData, CanvasRenderingContext2D, Path2D: standInClass("Path2D") });
}
