import ssh2 from "ssh2";

export { ssh2 };
