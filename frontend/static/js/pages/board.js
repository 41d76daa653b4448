import { refreshLive } from "../widgets/live-refresh.js";

refreshLive();
