import type { Artifact, Artifacts } from "@purvey/protocol/internal/artifacts";

export interface PhaseCall {
  /** What the earlier phases made. */
  artifacts: Artifacts;
  signal: AbortSignal;
  progress(message: string): void;
}

/** Turns one service's source into something to deploy. Its `language` chooses it. */
export interface Framework {
  /** The phases that must run before `package`. */
  requirements(): Promise<{ restore: boolean; build: boolean }>;
  restore(call: PhaseCall): Promise<Artifact[]>;
  build(call: PhaseCall): Promise<Artifact[]>;
  package(call: PhaseCall): Promise<Artifact[]>;
}

/** Deploys one service. Its `host` chooses it. */
export interface ServiceTarget {
  package(call: PhaseCall): Promise<Artifact[]>;
  publish(call: PhaseCall & { image: string | undefined }): Promise<Artifact[]>;
  deploy(call: PhaseCall): Promise<Artifact[]>;
}

export interface ServiceParts {
  framework: Framework;
  target: ServiceTarget;
}
