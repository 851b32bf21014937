/** Set by token.js, which the portal writes into each token's folder. */
declare const bardoToken: {
  name: string;
  description: string;
  attributes: { trait_type: string; value: string | number }[];
  licence: string;
  pcm_sha256: string;
  engine: { version: string; cid: string };
  /** The text of snapshot.json. */
  snapshot: string;
  /** preview.opus as base64. */
  preview: string | null;
};

/** static/js/sound/worklet.js, bundled. The build supplies it. */
declare const WORKLET_SOURCE: string;
