// Speaking to the host, who stays silent while the button is held and then answers at once.

import { notify, order } from "./api.js";
import { element } from "./dom.js";
import { pushToTalk } from "./microphone.js";

pushToTalk(element("talk"), {
  started: () => order("listen", { on: true }),
  ended: async (wav) => {
    if (!wav) notify("No microphone. Allow it for this page, which must be on localhost or HTTPS.", "error");
    const heard = wav && (await order("hear", wav));
    const text = heard && (await heard.json()).text;
    await order("listen", { on: false });
    if (text && (await order("talk", { text }))) notify(`He heard: ${text}`);
  },
});
