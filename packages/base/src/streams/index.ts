export { outputLost, writerFor } from "./writer-for.ts";
