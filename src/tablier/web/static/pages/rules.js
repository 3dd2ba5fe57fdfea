/** The Rules screen. */

import { enlivenDiagrams } from "../board/diagrams.js";

enlivenDiagrams(document);
