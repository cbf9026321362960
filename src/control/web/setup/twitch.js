// The channel, and the login: Twitch gives a code, which the streamer confirms on Twitch's own page.

import { onClick, onSubmit } from "../actions.js";
import { element, field, write } from "../dom.js";
import { Draft } from "../drafts.js";
import { inPageTerms } from "../notices.js";
import { change, onGuide } from "./guide.js";
import { markStep } from "./steps.js";

const clientId = new Draft(field("client-id"), "setup:client-id");

onGuide(({ guide: { login, twitch_account }, settings }) => {
  clientId.follow(String(settings["twitch.client_id"] ?? ""));
  element("logged-out").hidden = twitch_account !== null;
  element("logged-in").hidden = twitch_account === null;
  write(element("account"), `Logged in as ${twitch_account}.`);
  element("login-code").hidden = login.step !== "waiting";
  if (login.step === "waiting") {
    write(element("code"), login.code);
    element("login-link").setAttribute("href", /^https?:/.test(login.address) ? login.address : "");
  }
  write(element("login-fault"), login.step === "failed" ? inPageTerms(`${login.why}.`) : "");
  const channel = String(settings["twitch.channel"] ?? "");
  markStep("twitch", login.step === "failed" ? "failing" : channel ? "fine" : "", channel);
});

onSubmit(element("login"), async () => {
  await clientId.send((id) => change("save", { settings: { "twitch.client_id": id } }));
  await change("log-in");
});
onClick(element("log-in-again"), () => change("log-in"));
onClick(element("log-out"), () => change("log-out"));
