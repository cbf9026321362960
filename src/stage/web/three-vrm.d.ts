// The types of the bundle that antenne serves under this name.
export * from "../../../vendor/three-vrm/entry.js";
export type { VRM, VRMHumanBoneName } from "../../../vendor/three-vrm/node_modules/@pixiv/three-vrm";
