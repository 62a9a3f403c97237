import { render } from "preact";
import { App } from "./app";
import { followLinks } from "./state/location";
import { followTheme } from "./state/theme";

followTheme();
followLinks();
const root = document.getElementById("app");
if (root) render(<App />, root);
