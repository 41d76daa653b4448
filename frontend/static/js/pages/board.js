import { refreshLive } from "../widgets/live-refresh.js";
import { showLocalTimes } from "../widgets/local-time.js";

refreshLive(showLocalTimes);
