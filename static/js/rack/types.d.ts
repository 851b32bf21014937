/** The preset format and the engine's catalogue, as `bardo_synth` gives them. */

export type Kind = "audio" | "cv" | "gate";

export interface Module {
  id: string;
  type: string;
  params: Record<string, number>;
}

export interface Cable {
  from: string;
  to: string;
  attenuation: number;
}

export interface Mapping {
  source: string;
  output: string;
  range: [number, number];
  curve: string;
  alpha: number;
}

export interface Rack {
  name: string;
  description: string;
  modules: Module[];
  cables: Cable[];
  cv_map: Mapping[];
  listener_sliders: Record<string, number>;
  master_level: number;
}

export interface Param {
  default: number;
  min: number;
  max: number;
  unit: string;
  whole: boolean;
  choices: string[];
}

export interface ModuleType {
  description: string;
  inputs: Record<string, Kind>;
  outputs: Record<string, Kind>;
  params: Record<string, Param>;
}

export interface Catalogue {
  modules: Record<string, ModuleType>;
  cvs: string[];
  gates: string[];
  legal_cables: Record<Kind, Kind[]>;
  sources: string[];
  default_cv_map: Mapping[];
  sliders: string[];
}

export type Edit = (rack: Rack) => unknown;

/** What each panel of the editor is given. */
export interface Bench {
  rack: Rack;
  catalogue: Catalogue;
  /** The module whose panel is open. */
  chosen: string;
  choose(id: string): void;
  /** Makes an edit if the server accepts the result, and then focuses the element with that id. */
  change(edit: Edit, focus?: string): void;
  /** Makes an edit that cannot be wrong, at once. Those in one gesture are undone together. */
  turn(edit: Edit, gesture: string): void;
}
