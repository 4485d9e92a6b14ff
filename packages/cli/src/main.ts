import { createContext } from "@purvey/core";

process.stdout.write(`${createContext({ cwd: process.cwd(), variables: process.env }).configDirectory}\n`);
