// Builds the static site in dist/ and the command line at build/native/stillmap.
import { compile } from "./tasks/cmake.ts";
import { buildSite } from "./tasks/site.ts";

buildSite();
compile("native", "stillmap");
console.log("Built dist/ and build/native/stillmap.");
