// Takes out of a WebAssembly module the code that no input can reach, but that the linker cannot know to be dead.
//
// Each such function becomes a trap, and then all that only it called goes too. A pattern must hold by what the
// function is for, never by what a test run happened to call.

import { needPackages } from "../tools/support.mjs";
import { addShortcuts } from "./shortcuts.mjs";

/** Types of Rapier and Parry of which the kernel makes no value, so that none of their methods can run. */
const UNMADE = [
  ...["SoftBody", "SoftCollisionMesh", "SoftSelfContacts", "SoftElasticConstraint", "Multibody", "MultibodyJoint"],
  ...["HeightField", "ConvexPolyhedron", "Compound", "Polyline", "RoundShape", "Cone", "HalfSpace"],
].join("|");

const UNREACHABLE = [
  new RegExp(String.raw`\b(rapier3d|parry3d)(::\w+)*::(${UNMADE})(<\w+>)?( as |>::|::)`),
  // What works on one soft body, or on a pair with one.
  /rapier3d::.*::(tear|split_cluster|update_cluster_proxies|solve_color_constraint|solve_contact_chunk)$/,
  /rapier3d::.*::(assemble_(body|vertex|edge)_contacts|emit_volume_bins)$/,
  /rapier3d::geometry::narrow_phase::soft_contacts::soft_contacts_(vertex_pass|edge_pass|volume|classify)::/,
  // Solver rows for multibodies, and for the friction model that is not chosen.
  /rapier3d::dynamics::solver::.*::(generic_(contact|joint)_constraint|contact_with_coulomb_friction)/,
  // Contacts with a height field, or of two meshes or grids, which are all static.
  /parry3d::query::contact_manifolds::contact_manifolds_(heightfield|voxels_voxels|\w+_composite_shape::)/,
  // Rapier's continuous collision is off, and the kernel casts shapes itself.
  /rapier3d::dynamics::ccd::sweeps::sweep_fast_body|parry3d::query::(sweep_toi|shape_cast|nonlinear_shape_cast)::/,
  /parry3d::query::closest_points::closest_points_(composite|support_map)|parry3d::.* as .*::scale_dyn$/,
  /DefaultQueryDispatcher as .*::(closest_points|distance|cast_shapes|cast_shapes_nonlinear)$/,
];

/**
 * A function with fewer instructions stays. The compiler merges functions that come out the same, under either's name,
 * so a small one may serve a live caller too.
 */
const LARGE = 200;

const ESCAPES = { $LT$: "<", $GT$: ">", $u20$: " ", "..": "::" };

/** The path in one of Rust's older symbols, without its hash. A newer symbol stays as it is. */
function pathOf(symbol) {
  if (!symbol.startsWith("_ZN")) return symbol;
  const parts = [];
  for (let rest = symbol.slice(3), digits = /^\d+/.exec(rest); digits; digits = /^\d+/.exec(rest)) {
    const end = digits[0].length + Number(digits[0]);
    parts.push(rest.slice(digits[0].length, end));
    rest = rest.slice(end);
  }
  return parts
    .slice(0, -1)
    .join("::")
    .replace(/\$LT\$|\$GT\$|\$u20\$|\.\./g, (text) => ESCAPES[text]);
}

/** The smaller module, without names. Binaryen's optimiser is not run, since its output packs worse. */
export async function trim(bytes) {
  needPackages("binaryen");
  const { default: binaryen } = await import("binaryen");
  const { Features: F } = binaryen;
  const features = F.SIMD128 | F.BulkMemory | F.BulkMemoryOpt | F.SignExt | F.NontrappingFPToInt | F.MutableGlobals;
  const module = binaryen.readBinary(bytes);
  module.setFeatures(features);
  for (let index = 0; index < module.getNumFunctions(); index++) {
    const each = new binaryen.Function(module.getFunctionByIndex(index));
    const path = pathOf(each.name);
    const isDead = UNREACHABLE.some((pattern) => pattern.test(path));
    if (isDead && binaryen.emitText(each.body).split("(").length > LARGE) each.body = module.unreachable();
  }
  addShortcuts(binaryen, module);
  module.runPasses(["remove-unused-module-elements", "reorder-locals", "duplicate-function-elimination"]);
  // Copies of one generic function end up side by side, where gzip finds them.
  module.runPasses(["reorder-functions-by-name", "strip-producers", "strip-target-features"]);
  const smaller = module.emitBinary();
  module.dispose();
  return smaller;
}
