import { createRequire } from "node:module";
import { dirname } from "node:path";
import { decode } from "@jridgewell/sourcemap-codec";
import { getTsconfig } from "get-tsconfig";

/** The part of the package `typescript` that is used here. */
interface TypeScript {
  transpileModule(
    source: string,
    options: { fileName: string; reportDiagnostics: boolean; compilerOptions: object },
  ): { outputText: string; sourceMapText?: string; diagnostics?: unknown[] };
}

export interface Lowered {
  /** JavaScript, with its import and export statements still in it. */
  code: string;
  /** For each of its lines, the line of the source. Both count from 0. */
  sourceLines: number[];
}

/** The compiler that is installed for a file. At 9 MB it is too large to ship for the few programs that need it. */
export function findCompiler(path: string): TypeScript | undefined {
  try {
    const found: Partial<TypeScript> & { ModuleKind?: { Preserve?: number } } = createRequire(path)("typescript");
    // `Preserve` came with 5.4, and version 7 has no `transpileModule`.
    return found.transpileModule && found.ModuleKind?.Preserve ? (found as TypeScript) : undefined;
  } catch {
    return undefined;
  }
}

/** Compiles what Sucrase cannot, such as decorators and namespaces. Undefined if the source has a syntax error. */
export function lower(compiler: TypeScript, path: string, source: string, nativeFields: boolean): Lowered | undefined {
  const { experimentalDecorators, emitDecoratorMetadata } = getTsconfig(dirname(path))?.config.compilerOptions ?? {};
  const { outputText, sourceMapText, diagnostics } = compiler.transpileModule(source, {
    // The endings .cts and .mts would choose a module format.
    fileName: "module.ts",
    reportDiagnostics: true,
    compilerOptions: {
      target: "es2022",
      module: "preserve",
      newLine: "lf",
      sourceMap: true,
      useDefineForClassFields: nativeFields,
      experimentalDecorators,
      emitDecoratorMetadata,
    },
  });
  if (diagnostics?.length || !sourceMapText) return undefined;
  let line = 0;
  const sourceLines = decode(JSON.parse(sourceMapText).mappings).map(([first]) => {
    line = first?.[2] ?? line;
    return line;
  });
  return { code: outputText.replace(/\/\/# sourceMappingURL=\S+\s*$/, ""), sourceLines };
}
