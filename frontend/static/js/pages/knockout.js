import { followAttendance } from "../race/attendance.js";
import { refreshLive } from "../widgets/live-refresh.js";
import { showLocalTimes } from "../widgets/local-time.js";

followAttendance();
refreshLive(() => {
  showLocalTimes();
  followAttendance();
});
