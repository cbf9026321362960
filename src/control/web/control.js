// The control room's entry point. Each part draws itself from the daemon's state.

import "./addresses.js";
import "./break.js";
import "./care.js";
import "./chat.js";
import "./downloads.js";
import "./fields.js";
import "./games.js";
import "./header.js";
import "./health.js";
import "./hearing.js";
import "./keys.js";
import "./live.js";
import "./memory.js";
import "./orders.js";
import "./pronouns.js";
import "./review.js";
import { showSectionInAddress } from "./sections.js";
import "./seeing.js";
import "./shows.js";
import { followAddress } from "./sign-in.js";
import "./stream.js";
import "./talk.js";
import "./tonight.js";
import "./tools.js";
import "./top.js";

followAddress(showSectionInAddress);
