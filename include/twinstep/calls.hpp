// The handles, the results that hold lists, and every call. Part of twinstep.hpp.
// Generated from twinstep.h by `npm run regenerate`. Do not edit.

#ifndef TWINSTEP_CALLS_HPP
#define TWINSTEP_CALLS_HPP

#include <optional>
#include <string>
#include <string_view>

#include "arguments.hpp"
#include "list.hpp"
#include "owned.hpp"
#include "raw.hpp"
#include "result.hpp"

namespace twinstep {

template <> class Owned<twinstep_feed>;
using Feed = Owned<twinstep_feed>;
template <> class Owned<twinstep_input>;
using Input = Owned<twinstep_input>;
template <> class Owned<twinstep_kernel>;
using Kernel = Owned<twinstep_kernel>;
template <> class Owned<twinstep_predictor>;
using Predictor = Owned<twinstep_predictor>;
template <> class Owned<twinstep_recovery>;
using Recovery = Owned<twinstep_recovery>;
template <> class Owned<twinstep_replay>;
using Replay = Owned<twinstep_replay>;
template <> class Owned<twinstep_room_predictor>;
using RoomPredictor = Owned<twinstep_room_predictor>;
template <> class Owned<twinstep_snapshot>;
using Snapshot = Owned<twinstep_snapshot>;
struct RoomPredictorDrawPoseResult;
struct PredictorReconcileResult;
struct PredictorReconcilePlayerResult;

// A vehicle after a tick. Later releases may append fields.
class VehicleReport : public detail::View<twinstep_vehicle_report> {
public:
  using View::View;

  twinstep_id entity() const { return fields().entity; }
  // Along its own Z.
  double speed() const { return fields().speed; }
  // Of `twinstep_wheel_report`.
  List<twinstep_wheel_report> wheels() const { return List<twinstep_wheel_report>::unchecked(shared_, fields().wheels); }
};

// What a tick produced. Later releases may append fields.
class Output : public detail::View<twinstep_output> {
public:
  using View::View;

  uint64_t tick() const { return fields().tick; }
  bool epoch_restarted() const { return fields().epoch_restarted != 0; }
  // Of `twinstep_moved`: what to replicate.
  List<twinstep_moved> moved() const { return List<twinstep_moved>::unchecked(shared_, fields().moved); }
  // Of `twinstep_character_report`: every governed character.
  List<twinstep_character_report> characters() const { return List<twinstep_character_report>::unchecked(shared_, fields().characters); }
  // Of `twinstep_event`.
  List<twinstep_event> events() const { return List<twinstep_event>::unchecked(shared_, fields().events); }
  // Of `twinstep_effect`.
  List<twinstep_effect> effects() const { return List<twinstep_effect>::unchecked(shared_, fields().effects); }
  // Of `twinstep_correction`.
  List<twinstep_correction> corrections() const { return List<twinstep_correction>::unchecked(shared_, fields().corrections); }
  // Of `twinstep_impact`: the blows on colliders that have an `impact_speed`.
  List<twinstep_impact> impacts() const { return List<twinstep_impact>::unchecked(shared_, fields().impacts); }
  // Of `twinstep_vehicle_report`: every vehicle.
  List<VehicleReport> vehicles() const { return List<VehicleReport>::unchecked(shared_, fields().vehicles); }
};

// What a predictor made of the feed's bytes. Later releases may append fields.
class Confirmation : public detail::View<twinstep_confirmation> {
public:
  using View::View;

  // How many predicted ticks it ran again.
  uint32_t replayed() const { return fields().replayed; }
  // Whether a confirmed tick has had another hash than the server's. It stays true until a new welcome.
  bool desynced() const { return fields().desynced != 0; }
  // Of `twinstep_event`: those of the confirmed ticks, each once.
  List<twinstep_event> events() const { return List<twinstep_event>::unchecked(shared_, fields().events); }
  // Of `twinstep_impact`: the same.
  List<twinstep_impact> impacts() const { return List<twinstep_impact>::unchecked(shared_, fields().impacts); }
};

// A scene file's content. Later releases may append fields.
class SceneFile : public detail::View<twinstep_scene_file> {
public:
  using View::View;

  // JSON for `twinstep_kernel_from_json`.
  std::string scene() const { return *this ? std::string(fields().scene.data, fields().scene.size) : ""; }
  // Of `twinstep_scripted_tick`.
  List<twinstep_scripted_tick> ticks() const { return List<twinstep_scripted_tick>::unchecked(shared_, fields().ticks); }
};

template <> class Owned<twinstep_feed> : public detail::Unique<twinstep_feed> {
public:
  using Unique::Unique;

#if TWINSTEP_EXCEPTIONS
  // Starts to listen to a kernel, until the feed is freed. It grows until it is taken.
  static Feed create(HandleRef<twinstep_kernel> kernel);
  // The ticks that were committed since the last call. Send the same bytes to every client, reliably and in order.
  std::string take();
  // The exact committed state of the feed's kernel, for a client that joins or has fallen out of step. It leaves out
  // the meshes with these hashes.
  std::string welcome(HandleRef<const twinstep_kernel> kernel, const Array<twinstep_hash> &omit_meshes) const;
#endif

  static Result<Feed> try_create(HandleRef<twinstep_kernel> kernel);
  Result<std::string> try_take();
  Result<std::string> try_welcome(
      HandleRef<const twinstep_kernel> kernel,
      const Array<twinstep_hash> &omit_meshes) const;
};

template <> class Owned<twinstep_input> : public detail::Unique<twinstep_input> {
public:
  using Unique::Unique;

#if TWINSTEP_EXCEPTIONS
  // An empty input.
  static Input create();
  // An input from the JSON of one, which later calls can add to.
  static Input from_json(std::string_view json);
  // Empties the input for the next tick, and keeps its memory.
  void clear();
  // Creates an entity, or patches it. An id may be set once in a tick.
  void set(Ref<const twinstep_entity> entity);
  // Removes an entity. One that is also set is replaced.
  void remove(twinstep_id entity);
  // Adds a command.
  void command(Ref<const twinstep_command> command);
  // Adds one step of a character. The output reports the last sequence that was applied. Optional: sequence.
  void intent(twinstep_id entity, Ref<const twinstep_intent> intent, const std::optional<uint64_t> &sequence = {});
  // Adds a vehicle's controls. Of several for one vehicle, the last counts.
  void control(Ref<const twinstep_control> control);
  // Sets the changes to the room's config, in place of any that the input holds.
  void config(Ref<const twinstep_config> config);
#endif

  static Result<Input> try_create();
  static Result<Input> try_from_json(std::string_view json);
  Result<void> try_clear();
  Result<void> try_set(Ref<const twinstep_entity> entity);
  Result<void> try_remove(twinstep_id entity);
  Result<void> try_command(Ref<const twinstep_command> command);
  Result<void> try_intent(
      twinstep_id entity,
      Ref<const twinstep_intent> intent,
      const std::optional<uint64_t> &sequence = {});
  Result<void> try_control(Ref<const twinstep_control> control);
  Result<void> try_config(Ref<const twinstep_config> config);
};

template <> class Owned<twinstep_kernel> : public detail::Unique<twinstep_kernel> {
public:
  using Unique::Unique;
  using Unique::get;

#if TWINSTEP_EXCEPTIONS
  // What the pending tick changed, as compact bytes with a version and a checksum: what to store before the commit.
  std::string pending_changes_bytes() const;
  // The hash of each distinct mesh in a room, as a list of `twinstep_hash`, for `twinstep_feed_welcome`.
  List<twinstep_hash> mesh_hashes() const;
  // A room at tick 0 with these entities. Optional: config.
  static Kernel create(const Array<twinstep_entity> &entities, Ref<const twinstep_config> config = {});
  // A room from the JSON of a scene, such as `twinstep_kernel_scene` or `twinstep_apply_changes` writes.
  static Kernel from_json(std::string_view json);
  // An exact, independent copy: the checkpoint for rollback.
  Kernel fork() const;
  // Simulates one interval as `tick`, which must be past the last committed one, and leaves it pending. After a refusal
  // the same tick can be prepared again. Optional: input, output.
  Output prepare(uint64_t tick, HandleRef<const twinstep_input> input = {});
  // Makes the pending tick the committed one.
  void commit();
  // Drops the pending tick and its input, if there is one.
  void abort();
  // Prepares the next tick and commits it. Optional: input, output.
  Output step(HandleRef<const twinstep_input> input = {});
  // Spreads the solver of this room, and of its later forks, over threads of their own. Results are the same for any
  // number. More than 1 is `TWINSTEP_ERROR_UNSUPPORTED` unless the library was built with threads.
  void set_threads(uint32_t threads);
  // The committed state, which continues bit for bit on any target.
  std::string save() const;
  // A room from a save. `mode` is a `TWINSTEP_LOAD_` value.
  static Kernel load(std::string_view bytes, uint32_t mode);
  // Starts a recording: a save, and then each tick's input, aborts and hash.
  void start_recording();
  // The recording's bytes since the last call, to append to a file.
  std::string take_recording();
  // Ends the recording, and gives the bytes that were not yet taken.
  std::string stop_recording();
  // Fills in a hit that has its size set. Optional: filter.
  std::optional<twinstep_hit> raycast(Ref<const twinstep_ray> ray, Ref<const twinstep_filter> filter = {}) const;
  // Casts many rays with one filter. Gives a list with a `twinstep_hit` for each. Optional: filter.
  List<twinstep_hit> raycast_many(const Array<twinstep_ray> &rays, Ref<const twinstep_filter> filter = {}) const;
  // Sweeps a shape along `direction`, and fills in a hit that has its size set. `max_distance` may be infinite.
  // Optional: filter.
  std::optional<twinstep_hit> shapecast(
      Ref<const twinstep_query_shape> query,
      const twinstep_vec3 &direction,
      double max_distance,
      Ref<const twinstep_filter> filter = {}) const;
  // What a shape overlaps, as a list of `twinstep_id` in order. Optional: filter.
  List<twinstep_id> overlap(Ref<const twinstep_query_shape> query, Ref<const twinstep_filter> filter = {}) const;
  // Where a ray first meets each collider along it, as a list of `twinstep_hit`, the nearest first. Optional: filter.
  List<twinstep_hit> raycast_all(Ref<const twinstep_ray> ray, Ref<const twinstep_filter> filter = {}) const;
  // Fills in a hit that has its size set, with the point of any collider that is nearest to `position`. `max_distance`
  // may be infinite. Optional: filter.
  std::optional<twinstep_hit> closest_point(
      const twinstep_vec3 &position,
      double max_distance,
      Ref<const twinstep_filter> filter = {}) const;
  // What an entity touches, or bounced off within the newest tick, as a list of `twinstep_contact`.
  List<twinstep_contact> contacts(twinstep_id id) const;
  // Fills in a struct that has its size set.
  twinstep_room_info info() const;
  // Fills in a pose that has its size set, with that of a committed entity. It allocates nothing.
  std::optional<twinstep_pose> pose(twinstep_id id) const;
  // A committed entity, with its name and its current pose and velocity. Gives NULL when there is none.
  Owned<const twinstep_entity> get(twinstep_id id) const;
  // The same as the pending tick leaves it; the committed one when no tick is pending.
  Owned<const twinstep_entity> get_pending(twinstep_id id) const;
  // The same as it was at a tick of the history or, when that is fractional, with its pose between two.
  Owned<const twinstep_entity> get_at(twinstep_id id, double tick) const;
  // Every committed entity, as a list of `twinstep_entity` in the order of their ids. Its `items` and `count` can be
  // passed to any call that takes an array of entities.
  List<twinstep_entity> entities() const;
  // The committed config.
  Owned<const twinstep_config> config() const;
  // The committed scene as JSON: all that a cold rebuild starts from.
  std::string scene() const;
  // The scene as the pending tick leaves it, as JSON; the committed one when no tick is pending.
  std::string pending_scene() const;
  // What the pending tick changed, as JSON: what to store before the commit.
  std::string pending_changes() const;
  // The hash of exactly what the committed scene holds.
  std::string state_hash() const;
  // The committed solids that characters collide with.
  Snapshot collision_snapshot() const;
  // The outlines of the colliders, as a list of `twinstep_line`.
  List<twinstep_line> debug_lines() const;
  // About how much memory the kernel holds. Geometry counts in full, even where forks share it.
  size_t memory_bytes() const;
#endif

  Result<std::string> try_pending_changes_bytes() const;
  Result<List<twinstep_hash>> try_mesh_hashes() const;
  static Result<Kernel> try_create(const Array<twinstep_entity> &entities, Ref<const twinstep_config> config = {});
  static Result<Kernel> try_from_json(std::string_view json);
  Result<Kernel> try_fork() const;
  Result<Output> try_prepare(uint64_t tick, HandleRef<const twinstep_input> input = {});
  Result<void> try_commit();
  Result<void> try_abort();
  Result<Output> try_step(HandleRef<const twinstep_input> input = {});
  Result<void> try_set_threads(uint32_t threads);
  Result<std::string> try_save() const;
  static Result<Kernel> try_load(std::string_view bytes, uint32_t mode);
  Result<void> try_start_recording();
  Result<std::string> try_take_recording();
  Result<std::string> try_stop_recording();
  Result<std::optional<twinstep_hit>> try_raycast(
      Ref<const twinstep_ray> ray,
      Ref<const twinstep_filter> filter = {}) const;
  Result<List<twinstep_hit>> try_raycast_many(
      const Array<twinstep_ray> &rays,
      Ref<const twinstep_filter> filter = {}) const;
  Result<std::optional<twinstep_hit>> try_shapecast(
      Ref<const twinstep_query_shape> query,
      const twinstep_vec3 &direction,
      double max_distance,
      Ref<const twinstep_filter> filter = {}) const;
  Result<List<twinstep_id>> try_overlap(
      Ref<const twinstep_query_shape> query,
      Ref<const twinstep_filter> filter = {}) const;
  Result<List<twinstep_hit>> try_raycast_all(Ref<const twinstep_ray> ray, Ref<const twinstep_filter> filter = {}) const;
  Result<std::optional<twinstep_hit>> try_closest_point(
      const twinstep_vec3 &position,
      double max_distance,
      Ref<const twinstep_filter> filter = {}) const;
  Result<List<twinstep_contact>> try_contacts(twinstep_id id) const;
  Result<twinstep_room_info> try_info() const;
  Result<std::optional<twinstep_pose>> try_pose(twinstep_id id) const;
  Result<Owned<const twinstep_entity>> try_get(twinstep_id id) const;
  Result<Owned<const twinstep_entity>> try_get_pending(twinstep_id id) const;
  Result<Owned<const twinstep_entity>> try_get_at(twinstep_id id, double tick) const;
  Result<List<twinstep_entity>> try_entities() const;
  Result<Owned<const twinstep_config>> try_config() const;
  Result<std::string> try_scene() const;
  Result<std::string> try_pending_scene() const;
  Result<std::string> try_pending_changes() const;
  Result<std::string> try_state_hash() const;
  Result<Snapshot> try_collision_snapshot() const;
  Result<List<twinstep_line>> try_debug_lines() const;
  Result<size_t> try_memory_bytes() const;
};

template <> class Owned<twinstep_predictor> : public detail::Unique<twinstep_predictor> {
public:
  using Unique::Unique;

#if TWINSTEP_EXCEPTIONS
  // Starts from the server's state, which counts as sequence 0. `tick_rate_hz` must be the room's.
  static Predictor create(
      const twinstep_character_state &state,
      Ref<const twinstep_movement_params> params,
      HandleRef<const twinstep_snapshot> snapshot,
      double tick_rate_hz);
  // The same, for a character that may be crouching or falling as the predictor starts.
  static Predictor create_player(
      Ref<const twinstep_player_state> state,
      Ref<const twinstep_movement_params> params,
      HandleRef<const twinstep_snapshot> snapshot,
      double tick_rate_hz);
  // Fills in a state that has its size set: the whole of that after the latest prediction.
  twinstep_player_state player_state() const;
  // Says where the other characters and the dynamic bodies around it are, as whole entities. Predictions and replays
  // meet those that block it, until the next call.
  void set_nearby(const Array<twinstep_entity> &entities);
  // The state after the latest prediction.
  twinstep_character_state state() const;
  // The parameters that the next prediction uses.
  Owned<const twinstep_movement_params> params() const;
  // Changes the parameters from the next prediction on. A replay uses what each step used.
  void set_params(Ref<const twinstep_movement_params> params);
  // Takes one step, and gives the sequence to send with the intent: 1, 2, 3 and so on. Given the tick's snapshot, it
  // first carries the character by that snapshot's motion, and keeps it for later steps. Optional: snapshot.
  uint64_t predict(Ref<const twinstep_intent> intent, HandleRef<const twinstep_snapshot> snapshot = {});
  // Takes the server's state after it applied `sequence`, and replays the later steps if the prediction differed. A
  // message that arrives after a newer one does nothing. `error` is the position as predicted, less the position after
  // the replay. Optional: corrected, error.
  PredictorReconcileResult reconcile(uint64_t sequence, const twinstep_character_state &authority);
  // The same for any character. Optional: corrected, error.
  PredictorReconcilePlayerResult reconcile_player(uint64_t sequence, Ref<const twinstep_player_state> authority);
  // Where to draw the character: `alpha` (0 to 1) of the way through the latest step, plus the correction that is still
  // being eased out.
  twinstep_vec3 draw_position(double alpha) const;
  // Lets time pass for the drawn position. Call it once a frame. It never changes the state.
  void ease(double elapsed_seconds);
  // Sets the time in which half of a correction is eased out (0 for no easing), and the distance beyond which one is
  // shown at once.
  void set_easing(double half_life_seconds, double snap_distance);
#endif

  static Result<Predictor> try_create(
      const twinstep_character_state &state,
      Ref<const twinstep_movement_params> params,
      HandleRef<const twinstep_snapshot> snapshot,
      double tick_rate_hz);
  static Result<Predictor> try_create_player(
      Ref<const twinstep_player_state> state,
      Ref<const twinstep_movement_params> params,
      HandleRef<const twinstep_snapshot> snapshot,
      double tick_rate_hz);
  Result<twinstep_player_state> try_player_state() const;
  Result<void> try_set_nearby(const Array<twinstep_entity> &entities);
  Result<twinstep_character_state> try_state() const;
  Result<Owned<const twinstep_movement_params>> try_params() const;
  Result<void> try_set_params(Ref<const twinstep_movement_params> params);
  Result<uint64_t> try_predict(Ref<const twinstep_intent> intent, HandleRef<const twinstep_snapshot> snapshot = {});
  Result<PredictorReconcileResult> try_reconcile(uint64_t sequence, const twinstep_character_state &authority);
  Result<PredictorReconcilePlayerResult> try_reconcile_player(
      uint64_t sequence,
      Ref<const twinstep_player_state> authority);
  Result<twinstep_vec3> try_draw_position(double alpha) const;
  Result<void> try_ease(double elapsed_seconds);
  Result<void> try_set_easing(double half_life_seconds, double snap_distance);
};

template <> class Owned<twinstep_recovery> : public detail::Unique<twinstep_recovery> {
public:
  using Unique::Unique;

#if TWINSTEP_EXCEPTIONS
  // Starts a recovery from the JSON of a scene.
  static Recovery from_json(std::string_view json);
  // Starts a recovery from the scene in a save.
  static Recovery from_save(std::string_view bytes);
  // Applies the next tick, from `twinstep_kernel_pending_changes_bytes`. It skips one that the base already holds. A
  // retry of the last replaces it. After a failure the recovery is still at the tick before.
  void apply_bytes(std::string_view bytes);
  // The same for the JSON of `twinstep_kernel_pending_changes`.
  void apply_json(std::string_view json);
  // The room at the last tick that was applied, built cold.
  Kernel to_kernel() const;
#endif

  static Result<Recovery> try_from_json(std::string_view json);
  static Result<Recovery> try_from_save(std::string_view bytes);
  Result<void> try_apply_bytes(std::string_view bytes);
  Result<void> try_apply_json(std::string_view json);
  Result<Kernel> try_to_kernel() const;
};

template <> class Owned<twinstep_replay> : public detail::Unique<twinstep_replay> {
public:
  using Unique::Unique;

#if TWINSTEP_EXCEPTIONS
  // Opens a recording at its start. One that was cut off plays up to its last whole tick. `mode` is the
  // `TWINSTEP_LOAD_` value for its first state.
  static Replay from_bytes(std::string_view bytes, uint32_t mode);
  // Plays the next committed tick and verifies its hash. Gives NULL at the end. When the hash differs, the call fails
  // with the room at that tick, and the replay may go on.
  Output advance();
  // A fork of the room as far as it has been played.
  Kernel fork() const;
  // Fills in a struct that has its size set.
  twinstep_recording_info info() const;
#endif

  static Result<Replay> try_from_bytes(std::string_view bytes, uint32_t mode);
  Result<Output> try_advance();
  Result<Kernel> try_fork() const;
  Result<twinstep_recording_info> try_info() const;
};

template <> class Owned<twinstep_room_predictor> : public detail::Unique<twinstep_room_predictor> {
public:
  using Unique::Unique;

#if TWINSTEP_EXCEPTIONS
  // A predictor from a welcome, which must come from a server that you trust. `level` is a room that holds the meshes
  // which the welcome leaves out. Optional: level.
  static RoomPredictor create(std::string_view welcome, HandleRef<const twinstep_kernel> level = {});
  // Starts again from a new welcome, and runs the predicted ticks after it again.
  void rejoin(std::string_view welcome);
  // Runs the next tick with the player's input, while everybody else carries on. A predictor that is waiting drops the
  // input, and gives the present tick again. Optional: input, output.
  Output predict(HandleRef<const twinstep_input> input = {});
  // Takes the next bytes of the feed, and replays if a guess was wrong. Optional: confirmation.
  Confirmation confirm(std::string_view bytes);
  // A fork of the predicted present, to read and to query. Free it before the next prediction, which else has to copy
  // the solver's state.
  Kernel fork() const;
  // Fills in a struct that has its size set.
  twinstep_prediction_info info() const;
  // Where to draw an entity: `alpha` (0 to 1) of the way through the latest tick, plus the corrections that are still
  // being eased out. When there is no such entity, only `found` is written.
  RoomPredictorDrawPoseResult draw_pose(twinstep_id id, double alpha) const;
  // Lets time pass for the drawn poses. Call it once a frame. It never changes the state.
  void ease(double elapsed_seconds);
  // Sets the time in which half of a correction is eased out (0 for no easing), and the distance beyond which one is
  // shown at once.
  void set_easing(double half_life_seconds, double snap_distance);
  // Sets how far it runs ahead of the confirmed tick before it waits: a second's worth at first.
  void set_max_ticks_ahead(uint32_t ticks);
#endif

  static Result<RoomPredictor> try_create(std::string_view welcome, HandleRef<const twinstep_kernel> level = {});
  Result<void> try_rejoin(std::string_view welcome);
  Result<Output> try_predict(HandleRef<const twinstep_input> input = {});
  Result<Confirmation> try_confirm(std::string_view bytes);
  Result<Kernel> try_fork() const;
  Result<twinstep_prediction_info> try_info() const;
  Result<RoomPredictorDrawPoseResult> try_draw_pose(twinstep_id id, double alpha) const;
  Result<void> try_ease(double elapsed_seconds);
  Result<void> try_set_easing(double half_life_seconds, double snap_distance);
  Result<void> try_set_max_ticks_ahead(uint32_t ticks);
};

template <> class Owned<twinstep_snapshot> : public detail::Unique<twinstep_snapshot> {
public:
  using Unique::Unique;

#if TWINSTEP_EXCEPTIONS
  // As `twinstep_kernel_raycast`, against the true shapes of a snapshot's solids. Optional: filter.
  std::optional<twinstep_hit> raycast(Ref<const twinstep_ray> ray, Ref<const twinstep_filter> filter = {}) const;
  // As `twinstep_kernel_shapecast`, against the true shapes of a snapshot's solids. Optional: filter.
  std::optional<twinstep_hit> shapecast(
      Ref<const twinstep_query_shape> query,
      const twinstep_vec3 &direction,
      double max_distance,
      Ref<const twinstep_filter> filter = {}) const;
  // As `twinstep_kernel_overlap`, a list of `twinstep_id`, against the true shapes of a snapshot's solids. Optional:
  // filter.
  List<twinstep_id> overlap(Ref<const twinstep_query_shape> query, Ref<const twinstep_filter> filter = {}) const;
  // The solids among these entities.
  static Snapshot create(const Array<twinstep_entity> &entities);
  // The same with another limit on triangles, which the snapshots made from it keep.
  static Snapshot create_large(const Array<twinstep_entity> &entities, uint32_t max_triangles);
  // This snapshot one tick on. Give whole entities: their moves carry riders, and all other solids are shared.
  Snapshot with(const Array<twinstep_entity> &set, const Array<twinstep_id> &remove) const;
  // The same, with patches like those of a tick's input, so that an edit of a grid costs what it changes.
  Snapshot with_patches(
      const Array<twinstep_entity> &set,
      const Array<twinstep_id> &remove,
      const Array<twinstep_entity> &patch) const;
  // Equal for equal solids and motion, however they were arrived at.
  std::string hash() const;
  // The solids and their motion, for sending to a client or for storing.
  std::string to_bytes() const;
  // Reads what `twinstep_snapshot_to_bytes` wrote, in any language and on any target.
  static Snapshot from_bytes(std::string_view bytes);
  // Every edge that characters collide with, as a list of `twinstep_line`.
  List<twinstep_line> debug_lines() const;
  // About how much memory the snapshot keeps alive, counting what it shares with others.
  size_t memory_bytes() const;
#endif

  Result<std::optional<twinstep_hit>> try_raycast(
      Ref<const twinstep_ray> ray,
      Ref<const twinstep_filter> filter = {}) const;
  Result<std::optional<twinstep_hit>> try_shapecast(
      Ref<const twinstep_query_shape> query,
      const twinstep_vec3 &direction,
      double max_distance,
      Ref<const twinstep_filter> filter = {}) const;
  Result<List<twinstep_id>> try_overlap(
      Ref<const twinstep_query_shape> query,
      Ref<const twinstep_filter> filter = {}) const;
  static Result<Snapshot> try_create(const Array<twinstep_entity> &entities);
  static Result<Snapshot> try_create_large(const Array<twinstep_entity> &entities, uint32_t max_triangles);
  Result<Snapshot> try_with(const Array<twinstep_entity> &set, const Array<twinstep_id> &remove) const;
  Result<Snapshot> try_with_patches(
      const Array<twinstep_entity> &set,
      const Array<twinstep_id> &remove,
      const Array<twinstep_entity> &patch) const;
  Result<std::string> try_hash() const;
  Result<std::string> try_to_bytes() const;
  static Result<Snapshot> try_from_bytes(std::string_view bytes);
  Result<List<twinstep_line>> try_debug_lines() const;
  Result<size_t> try_memory_bytes() const;
};

struct RoomPredictorDrawPoseResult {
  bool found;
  twinstep_vec3 position;
  twinstep_quat rotation;
};

struct PredictorReconcileResult {
  bool corrected;
  twinstep_vec3 error;
};

struct PredictorReconcilePlayerResult {
  bool corrected;
  twinstep_vec3 error;
};

#if TWINSTEP_EXCEPTIONS
// A hash that changes exactly when the kernel recreates the entity's body.
inline std::string entity_body_fingerprint(Ref<const twinstep_entity> entity);
// Whether the character controller steps the entity. Server and client both decide by this alone.
inline bool entity_owns_kcc_governance(Ref<const twinstep_entity> entity);
// The id of a string: the same on every target and in every release, with the top bit set.
inline twinstep_id id_from_name(const std::string &name);
// Makes the library take all of its memory from the host, for the rest of the process. Call it once, and first: it is
// `TWINSTEP_ERROR_UNSUPPORTED` once any call has allocated, as every call that fails does.
inline void set_allocator(Ref<const twinstep_allocator> allocator);
// An entity's parameters, from its character movement and its collider, as the server derives them.
inline Owned<const twinstep_movement_params> entity_movement_params(Ref<const twinstep_entity> entity);
// Takes one step: the pure function that the kernel and the predictor run. `next` may be `state`.
inline twinstep_character_state character_step(
    const twinstep_character_state &state,
    Ref<const twinstep_intent> intent,
    Ref<const twinstep_movement_params> params,
    HandleRef<const twinstep_snapshot> snapshot,
    double dt_seconds);
// Carries and pushes a character by the motion of the snapshot's solids. Call it once a tick, before that tick's steps.
// `next` may be `state`.
inline twinstep_character_state character_carry(
    const twinstep_character_state &state,
    Ref<const twinstep_movement_params> params,
    HandleRef<const twinstep_snapshot> snapshot);
// The release of the library that is linked, in the form of `TWINSTEP_VERSION`. It must be at least that of the header.
inline uint32_t version();
// Equal simulation versions give equal bits for equal input, on every target. A client compares its own with the
// server's on joining.
inline uint32_t simulation_version();
// Reads a scene file as people save it: UTF-8 or UTF-16, with or without a byte order mark. Errors give the line.
inline SceneFile scene_file_from_bytes(std::string_view bytes);
// `twinstep_character_step` for any character. `next` must have its size set, and may be `state`.
inline twinstep_player_state player_step(
    Ref<const twinstep_player_state> state,
    Ref<const twinstep_intent> intent,
    Ref<const twinstep_movement_params> params,
    HandleRef<const twinstep_snapshot> snapshot,
    double dt_seconds);
// `twinstep_character_carry` for any character. `next` must have its size set, and may be `state`.
inline twinstep_player_state player_carry(
    Ref<const twinstep_player_state> state,
    Ref<const twinstep_movement_params> params,
    HandleRef<const twinstep_snapshot> snapshot);
// The scene after one tick's changes, all three as JSON. Changes that the scene already holds leave it as it is.
inline std::string apply_changes(std::string_view scene, std::string_view changes);
#endif

inline Result<std::string> try_entity_body_fingerprint(Ref<const twinstep_entity> entity);
inline Result<bool> try_entity_owns_kcc_governance(Ref<const twinstep_entity> entity);
inline Result<twinstep_id> try_id_from_name(const std::string &name);
inline Result<void> try_set_allocator(Ref<const twinstep_allocator> allocator);
inline Result<Owned<const twinstep_movement_params>> try_entity_movement_params(Ref<const twinstep_entity> entity);
inline Result<twinstep_character_state> try_character_step(
    const twinstep_character_state &state,
    Ref<const twinstep_intent> intent,
    Ref<const twinstep_movement_params> params,
    HandleRef<const twinstep_snapshot> snapshot,
    double dt_seconds);
inline Result<twinstep_character_state> try_character_carry(
    const twinstep_character_state &state,
    Ref<const twinstep_movement_params> params,
    HandleRef<const twinstep_snapshot> snapshot);
inline Result<uint32_t> try_version();
inline Result<uint32_t> try_simulation_version();
inline Result<SceneFile> try_scene_file_from_bytes(std::string_view bytes);
inline Result<twinstep_player_state> try_player_step(
    Ref<const twinstep_player_state> state,
    Ref<const twinstep_intent> intent,
    Ref<const twinstep_movement_params> params,
    HandleRef<const twinstep_snapshot> snapshot,
    double dt_seconds);
inline Result<twinstep_player_state> try_player_carry(
    Ref<const twinstep_player_state> state,
    Ref<const twinstep_movement_params> params,
    HandleRef<const twinstep_snapshot> snapshot);
inline Result<std::string> try_apply_changes(std::string_view scene, std::string_view changes);

// The rest of this file defines what is declared above.

inline Result<std::string> try_entity_body_fingerprint(Ref<const twinstep_entity> entity) {
  twinstep_hash fingerprint{};
  const twinstep_status returned = twinstep_entity_body_fingerprint(entity.get(), &fingerprint);
  return {returned, fingerprint.hex};
}

inline Result<bool> try_entity_owns_kcc_governance(Ref<const twinstep_entity> entity) {
  twinstep_bool governed{};
  const twinstep_status returned = twinstep_entity_owns_kcc_governance(entity.get(), &governed);
  return {returned, governed != 0};
}

inline Result<std::string> Kernel::try_pending_changes_bytes() const {
  const twinstep_bytes *bytes{};
  const twinstep_status returned = twinstep_kernel_pending_changes_bytes(this->get(), &bytes);
  return {returned, detail::take_bytes(bytes)};
}

inline Result<Recovery> Recovery::try_from_json(std::string_view json) {
  twinstep_recovery *recovery{};
  const twinstep_status returned = twinstep_recovery_from_json(json.data(), json.size(), &recovery);
  return {returned, Recovery(recovery)};
}

inline Result<Recovery> Recovery::try_from_save(std::string_view bytes) {
  twinstep_recovery *recovery{};
  const twinstep_status returned = twinstep_recovery_from_save(bytes.data(), bytes.size(), &recovery);
  return {returned, Recovery(recovery)};
}

inline Result<void> Recovery::try_apply_bytes(std::string_view bytes) {
  const twinstep_status returned = twinstep_recovery_apply_bytes(this->get(), bytes.data(), bytes.size());
  return Result<void>(returned);
}

inline Result<void> Recovery::try_apply_json(std::string_view json) {
  const twinstep_status returned = twinstep_recovery_apply_json(this->get(), json.data(), json.size());
  return Result<void>(returned);
}

inline Result<Kernel> Recovery::try_to_kernel() const {
  twinstep_kernel *kernel{};
  const twinstep_status returned = twinstep_recovery_to_kernel(this->get(), &kernel);
  return {returned, Kernel(kernel)};
}

inline Result<twinstep_id> try_id_from_name(const std::string &name) {
  twinstep_id id{};
  const twinstep_status returned = twinstep_id_from_name(name.c_str(), &id);
  return {returned, id};
}

inline Result<void> try_set_allocator(Ref<const twinstep_allocator> allocator) {
  const twinstep_status returned = twinstep_set_allocator(allocator.get());
  return Result<void>(returned);
}

inline Result<Owned<const twinstep_movement_params>> try_entity_movement_params(Ref<const twinstep_entity> entity) {
  const twinstep_movement_params *params{};
  const twinstep_status returned = twinstep_entity_movement_params(entity.get(), &params);
  return {returned, Owned<const twinstep_movement_params>(params)};
}

inline Result<twinstep_character_state> try_character_step(
    const twinstep_character_state &state,
    Ref<const twinstep_intent> intent,
    Ref<const twinstep_movement_params> params,
    HandleRef<const twinstep_snapshot> snapshot,
    double dt_seconds) {
  twinstep_character_state next{};
  const twinstep_status returned = twinstep_character_step(
      &state,
      intent.get(),
      params.get(),
      snapshot.get(),
      dt_seconds,
      &next);
  return {returned, next};
}

inline Result<twinstep_character_state> try_character_carry(
    const twinstep_character_state &state,
    Ref<const twinstep_movement_params> params,
    HandleRef<const twinstep_snapshot> snapshot) {
  twinstep_character_state next{};
  const twinstep_status returned = twinstep_character_carry(&state, params.get(), snapshot.get(), &next);
  return {returned, next};
}

inline Result<Feed> Feed::try_create(HandleRef<twinstep_kernel> kernel) {
  twinstep_feed *feed{};
  const twinstep_status returned = twinstep_feed_new(kernel.get(), &feed);
  return {returned, Feed(feed)};
}

inline Result<std::string> Feed::try_take() {
  const twinstep_bytes *bytes{};
  const twinstep_status returned = twinstep_feed_take(this->get(), &bytes);
  return {returned, detail::take_bytes(bytes)};
}

inline Result<std::string> Feed::try_welcome(
    HandleRef<const twinstep_kernel> kernel,
    const Array<twinstep_hash> &omit_meshes) const {
  const twinstep_bytes *bytes{};
  const twinstep_status returned = twinstep_feed_welcome(
      this->get(),
      kernel.get(),
      omit_meshes.data(), omit_meshes.size(),
      &bytes);
  return {returned, detail::take_bytes(bytes)};
}

inline Result<List<twinstep_hash>> Kernel::try_mesh_hashes() const {
  const twinstep_list *hashes{};
  const twinstep_status returned = twinstep_kernel_mesh_hashes(this->get(), &hashes);
  return {returned, detail::take_list<twinstep_hash>(hashes)};
}

inline Result<RoomPredictor> RoomPredictor::try_create(
    std::string_view welcome,
    HandleRef<const twinstep_kernel> level) {
  twinstep_room_predictor *predictor{};
  const twinstep_status returned = twinstep_room_predictor_new(welcome.data(), welcome.size(), level.get(), &predictor);
  return {returned, RoomPredictor(predictor)};
}

inline Result<void> RoomPredictor::try_rejoin(std::string_view welcome) {
  const twinstep_status returned = twinstep_room_predictor_rejoin(this->get(), welcome.data(), welcome.size());
  return Result<void>(returned);
}

inline Result<Output> RoomPredictor::try_predict(HandleRef<const twinstep_input> input) {
  const twinstep_output *output{};
  const twinstep_status returned = twinstep_room_predictor_predict(this->get(), input.get(), &output);
  return {returned, Output(detail::take_shared(output))};
}

inline Result<Confirmation> RoomPredictor::try_confirm(std::string_view bytes) {
  const twinstep_confirmation *confirmation{};
  const twinstep_status returned = twinstep_room_predictor_confirm(
      this->get(),
      bytes.data(), bytes.size(),
      &confirmation);
  return {returned, Confirmation(detail::take_shared(confirmation))};
}

inline Result<Kernel> RoomPredictor::try_fork() const {
  twinstep_kernel *kernel{};
  const twinstep_status returned = twinstep_room_predictor_fork(this->get(), &kernel);
  return {returned, Kernel(kernel)};
}

inline Result<twinstep_prediction_info> RoomPredictor::try_info() const {
  auto info = make<twinstep_prediction_info>();
  const twinstep_status returned = twinstep_room_predictor_info(this->get(), &info);
  return {returned, info};
}

inline Result<RoomPredictorDrawPoseResult> RoomPredictor::try_draw_pose(twinstep_id id, double alpha) const {
  twinstep_bool found{};
  twinstep_vec3 position{};
  twinstep_quat rotation{};
  const twinstep_status returned = twinstep_room_predictor_draw_pose(
      this->get(),
      id,
      alpha,
      &found,
      &position,
      &rotation);
  return {returned, {found != 0, position, rotation}};
}

inline Result<void> RoomPredictor::try_ease(double elapsed_seconds) {
  const twinstep_status returned = twinstep_room_predictor_ease(this->get(), elapsed_seconds);
  return Result<void>(returned);
}

inline Result<void> RoomPredictor::try_set_easing(double half_life_seconds, double snap_distance) {
  const twinstep_status returned = twinstep_room_predictor_set_easing(this->get(), half_life_seconds, snap_distance);
  return Result<void>(returned);
}

inline Result<void> RoomPredictor::try_set_max_ticks_ahead(uint32_t ticks) {
  const twinstep_status returned = twinstep_room_predictor_set_max_ticks_ahead(this->get(), ticks);
  return Result<void>(returned);
}

inline Result<Input> Input::try_create() {
  twinstep_input *input{};
  const twinstep_status returned = twinstep_input_new(&input);
  return {returned, Input(input)};
}

inline Result<Input> Input::try_from_json(std::string_view json) {
  twinstep_input *input{};
  const twinstep_status returned = twinstep_input_from_json(json.data(), json.size(), &input);
  return {returned, Input(input)};
}

inline Result<void> Input::try_clear() {
  const twinstep_status returned = twinstep_input_clear(this->get());
  return Result<void>(returned);
}

inline Result<void> Input::try_set(Ref<const twinstep_entity> entity) {
  const twinstep_status returned = twinstep_input_set(this->get(), entity.get());
  return Result<void>(returned);
}

inline Result<void> Input::try_remove(twinstep_id entity) {
  const twinstep_status returned = twinstep_input_remove(this->get(), entity);
  return Result<void>(returned);
}

inline Result<void> Input::try_command(Ref<const twinstep_command> command) {
  const twinstep_status returned = twinstep_input_command(this->get(), command.get());
  return Result<void>(returned);
}

inline Result<void> Input::try_intent(
    twinstep_id entity,
    Ref<const twinstep_intent> intent,
    const std::optional<uint64_t> &sequence) {
  const twinstep_status returned = twinstep_input_intent(
      this->get(),
      entity,
      intent.get(),
      sequence ? &*sequence : nullptr);
  return Result<void>(returned);
}

inline Result<void> Input::try_control(Ref<const twinstep_control> control) {
  const twinstep_status returned = twinstep_input_control(this->get(), control.get());
  return Result<void>(returned);
}

inline Result<void> Input::try_config(Ref<const twinstep_config> config) {
  const twinstep_status returned = twinstep_input_config(this->get(), config.get());
  return Result<void>(returned);
}

inline Result<Kernel> Kernel::try_create(const Array<twinstep_entity> &entities, Ref<const twinstep_config> config) {
  twinstep_kernel *kernel{};
  const twinstep_status returned = twinstep_kernel_new(config.get(), entities.data(), entities.size(), &kernel);
  return {returned, Kernel(kernel)};
}

inline Result<Kernel> Kernel::try_from_json(std::string_view json) {
  twinstep_kernel *kernel{};
  const twinstep_status returned = twinstep_kernel_from_json(json.data(), json.size(), &kernel);
  return {returned, Kernel(kernel)};
}

inline Result<Kernel> Kernel::try_fork() const {
  twinstep_kernel *copy{};
  const twinstep_status returned = twinstep_kernel_fork(this->get(), &copy);
  return {returned, Kernel(copy)};
}

inline Result<Output> Kernel::try_prepare(uint64_t tick, HandleRef<const twinstep_input> input) {
  const twinstep_output *output{};
  const twinstep_status returned = twinstep_kernel_prepare(this->get(), tick, input.get(), &output);
  return {returned, Output(detail::take_shared(output))};
}

inline Result<void> Kernel::try_commit() {
  const twinstep_status returned = twinstep_kernel_commit(this->get());
  return Result<void>(returned);
}

inline Result<void> Kernel::try_abort() {
  const twinstep_status returned = twinstep_kernel_abort(this->get());
  return Result<void>(returned);
}

inline Result<Output> Kernel::try_step(HandleRef<const twinstep_input> input) {
  const twinstep_output *output{};
  const twinstep_status returned = twinstep_kernel_step(this->get(), input.get(), &output);
  return {returned, Output(detail::take_shared(output))};
}

inline Result<void> Kernel::try_set_threads(uint32_t threads) {
  const twinstep_status returned = twinstep_kernel_set_threads(this->get(), threads);
  return Result<void>(returned);
}

inline Result<uint32_t> try_version() {
  uint32_t version{};
  const twinstep_status returned = twinstep_version(&version);
  return {returned, version};
}

inline Result<uint32_t> try_simulation_version() {
  uint32_t version{};
  const twinstep_status returned = twinstep_simulation_version(&version);
  return {returned, version};
}

inline Result<std::string> Kernel::try_save() const {
  const twinstep_bytes *bytes{};
  const twinstep_status returned = twinstep_kernel_save(this->get(), &bytes);
  return {returned, detail::take_bytes(bytes)};
}

inline Result<Kernel> Kernel::try_load(std::string_view bytes, uint32_t mode) {
  twinstep_kernel *kernel{};
  const twinstep_status returned = twinstep_kernel_load(bytes.data(), bytes.size(), mode, &kernel);
  return {returned, Kernel(kernel)};
}

inline Result<void> Kernel::try_start_recording() {
  const twinstep_status returned = twinstep_kernel_start_recording(this->get());
  return Result<void>(returned);
}

inline Result<std::string> Kernel::try_take_recording() {
  const twinstep_bytes *bytes{};
  const twinstep_status returned = twinstep_kernel_take_recording(this->get(), &bytes);
  return {returned, detail::take_bytes(bytes)};
}

inline Result<std::string> Kernel::try_stop_recording() {
  const twinstep_bytes *bytes{};
  const twinstep_status returned = twinstep_kernel_stop_recording(this->get(), &bytes);
  return {returned, detail::take_bytes(bytes)};
}

inline Result<Replay> Replay::try_from_bytes(std::string_view bytes, uint32_t mode) {
  twinstep_replay *replay{};
  const twinstep_status returned = twinstep_replay_from_bytes(bytes.data(), bytes.size(), mode, &replay);
  return {returned, Replay(replay)};
}

inline Result<Output> Replay::try_advance() {
  const twinstep_output *output{};
  const twinstep_status returned = twinstep_replay_advance(this->get(), &output);
  return {returned, Output(detail::take_shared(output))};
}

inline Result<Kernel> Replay::try_fork() const {
  twinstep_kernel *kernel{};
  const twinstep_status returned = twinstep_replay_fork(this->get(), &kernel);
  return {returned, Kernel(kernel)};
}

inline Result<twinstep_recording_info> Replay::try_info() const {
  auto info = make<twinstep_recording_info>();
  const twinstep_status returned = twinstep_replay_info(this->get(), &info);
  return {returned, info};
}

inline Result<SceneFile> try_scene_file_from_bytes(std::string_view bytes) {
  const twinstep_scene_file *file{};
  const twinstep_status returned = twinstep_scene_file_from_bytes(bytes.data(), bytes.size(), &file);
  return {returned, SceneFile(detail::take_shared(file))};
}

inline Result<twinstep_player_state> try_player_step(
    Ref<const twinstep_player_state> state,
    Ref<const twinstep_intent> intent,
    Ref<const twinstep_movement_params> params,
    HandleRef<const twinstep_snapshot> snapshot,
    double dt_seconds) {
  auto next = make<twinstep_player_state>();
  const twinstep_status returned = twinstep_player_step(
      state.get(),
      intent.get(),
      params.get(),
      snapshot.get(),
      dt_seconds,
      &next);
  return {returned, next};
}

inline Result<twinstep_player_state> try_player_carry(
    Ref<const twinstep_player_state> state,
    Ref<const twinstep_movement_params> params,
    HandleRef<const twinstep_snapshot> snapshot) {
  auto next = make<twinstep_player_state>();
  const twinstep_status returned = twinstep_player_carry(state.get(), params.get(), snapshot.get(), &next);
  return {returned, next};
}

inline Result<Predictor> Predictor::try_create(
    const twinstep_character_state &state,
    Ref<const twinstep_movement_params> params,
    HandleRef<const twinstep_snapshot> snapshot,
    double tick_rate_hz) {
  twinstep_predictor *predictor{};
  const twinstep_status returned = twinstep_predictor_new(
      &state,
      params.get(),
      snapshot.get(),
      tick_rate_hz,
      &predictor);
  return {returned, Predictor(predictor)};
}

inline Result<Predictor> Predictor::try_create_player(
    Ref<const twinstep_player_state> state,
    Ref<const twinstep_movement_params> params,
    HandleRef<const twinstep_snapshot> snapshot,
    double tick_rate_hz) {
  twinstep_predictor *predictor{};
  const twinstep_status returned = twinstep_predictor_new_player(
      state.get(),
      params.get(),
      snapshot.get(),
      tick_rate_hz,
      &predictor);
  return {returned, Predictor(predictor)};
}

inline Result<twinstep_player_state> Predictor::try_player_state() const {
  auto state = make<twinstep_player_state>();
  const twinstep_status returned = twinstep_predictor_player_state(this->get(), &state);
  return {returned, state};
}

inline Result<void> Predictor::try_set_nearby(const Array<twinstep_entity> &entities) {
  const twinstep_status returned = twinstep_predictor_set_nearby(this->get(), entities.data(), entities.size());
  return Result<void>(returned);
}

inline Result<twinstep_character_state> Predictor::try_state() const {
  twinstep_character_state state{};
  const twinstep_status returned = twinstep_predictor_state(this->get(), &state);
  return {returned, state};
}

inline Result<Owned<const twinstep_movement_params>> Predictor::try_params() const {
  const twinstep_movement_params *params{};
  const twinstep_status returned = twinstep_predictor_params(this->get(), &params);
  return {returned, Owned<const twinstep_movement_params>(params)};
}

inline Result<void> Predictor::try_set_params(Ref<const twinstep_movement_params> params) {
  const twinstep_status returned = twinstep_predictor_set_params(this->get(), params.get());
  return Result<void>(returned);
}

inline Result<uint64_t> Predictor::try_predict(
    Ref<const twinstep_intent> intent,
    HandleRef<const twinstep_snapshot> snapshot) {
  uint64_t sequence{};
  const twinstep_status returned = twinstep_predictor_predict(this->get(), intent.get(), snapshot.get(), &sequence);
  return {returned, sequence};
}

inline Result<PredictorReconcileResult> Predictor::try_reconcile(
    uint64_t sequence,
    const twinstep_character_state &authority) {
  twinstep_bool corrected{};
  twinstep_vec3 error{};
  const twinstep_status returned = twinstep_predictor_reconcile(this->get(), sequence, &authority, &corrected, &error);
  return {returned, {corrected != 0, error}};
}

inline Result<PredictorReconcilePlayerResult> Predictor::try_reconcile_player(
    uint64_t sequence,
    Ref<const twinstep_player_state> authority) {
  twinstep_bool corrected{};
  twinstep_vec3 error{};
  const twinstep_status returned = twinstep_predictor_reconcile_player(
      this->get(),
      sequence,
      authority.get(),
      &corrected,
      &error);
  return {returned, {corrected != 0, error}};
}

inline Result<twinstep_vec3> Predictor::try_draw_position(double alpha) const {
  twinstep_vec3 position{};
  const twinstep_status returned = twinstep_predictor_draw_position(this->get(), alpha, &position);
  return {returned, position};
}

inline Result<void> Predictor::try_ease(double elapsed_seconds) {
  const twinstep_status returned = twinstep_predictor_ease(this->get(), elapsed_seconds);
  return Result<void>(returned);
}

inline Result<void> Predictor::try_set_easing(double half_life_seconds, double snap_distance) {
  const twinstep_status returned = twinstep_predictor_set_easing(this->get(), half_life_seconds, snap_distance);
  return Result<void>(returned);
}

inline Result<std::optional<twinstep_hit>> Kernel::try_raycast(
    Ref<const twinstep_ray> ray,
    Ref<const twinstep_filter> filter) const {
  auto hit = make<twinstep_hit>();
  const twinstep_status returned = twinstep_kernel_raycast(this->get(), ray.get(), filter.get(), &hit);
  return {returned, hit.found ? std::optional(hit) : std::nullopt};
}

inline Result<List<twinstep_hit>> Kernel::try_raycast_many(
    const Array<twinstep_ray> &rays,
    Ref<const twinstep_filter> filter) const {
  const twinstep_list *hits{};
  const twinstep_status returned = twinstep_kernel_raycast_many(
      this->get(),
      rays.data(), rays.size(),
      filter.get(),
      &hits);
  return {returned, detail::take_list<twinstep_hit>(hits)};
}

inline Result<std::optional<twinstep_hit>> Kernel::try_shapecast(
    Ref<const twinstep_query_shape> query,
    const twinstep_vec3 &direction,
    double max_distance,
    Ref<const twinstep_filter> filter) const {
  auto hit = make<twinstep_hit>();
  const twinstep_status returned = twinstep_kernel_shapecast(
      this->get(),
      query.get(),
      &direction,
      max_distance,
      filter.get(),
      &hit);
  return {returned, hit.found ? std::optional(hit) : std::nullopt};
}

inline Result<List<twinstep_id>> Kernel::try_overlap(
    Ref<const twinstep_query_shape> query,
    Ref<const twinstep_filter> filter) const {
  const twinstep_list *ids{};
  const twinstep_status returned = twinstep_kernel_overlap(this->get(), query.get(), filter.get(), &ids);
  return {returned, detail::take_list<twinstep_id>(ids)};
}

inline Result<List<twinstep_hit>> Kernel::try_raycast_all(
    Ref<const twinstep_ray> ray,
    Ref<const twinstep_filter> filter) const {
  const twinstep_list *hits{};
  const twinstep_status returned = twinstep_kernel_raycast_all(this->get(), ray.get(), filter.get(), &hits);
  return {returned, detail::take_list<twinstep_hit>(hits)};
}

inline Result<std::optional<twinstep_hit>> Kernel::try_closest_point(
    const twinstep_vec3 &position,
    double max_distance,
    Ref<const twinstep_filter> filter) const {
  auto hit = make<twinstep_hit>();
  const twinstep_status returned = twinstep_kernel_closest_point(
      this->get(),
      &position,
      max_distance,
      filter.get(),
      &hit);
  return {returned, hit.found ? std::optional(hit) : std::nullopt};
}

inline Result<List<twinstep_contact>> Kernel::try_contacts(twinstep_id id) const {
  const twinstep_list *contacts{};
  const twinstep_status returned = twinstep_kernel_contacts(this->get(), id, &contacts);
  return {returned, detail::take_list<twinstep_contact>(contacts)};
}

inline Result<std::optional<twinstep_hit>> Snapshot::try_raycast(
    Ref<const twinstep_ray> ray,
    Ref<const twinstep_filter> filter) const {
  auto hit = make<twinstep_hit>();
  const twinstep_status returned = twinstep_snapshot_raycast(this->get(), ray.get(), filter.get(), &hit);
  return {returned, hit.found ? std::optional(hit) : std::nullopt};
}

inline Result<std::optional<twinstep_hit>> Snapshot::try_shapecast(
    Ref<const twinstep_query_shape> query,
    const twinstep_vec3 &direction,
    double max_distance,
    Ref<const twinstep_filter> filter) const {
  auto hit = make<twinstep_hit>();
  const twinstep_status returned = twinstep_snapshot_shapecast(
      this->get(),
      query.get(),
      &direction,
      max_distance,
      filter.get(),
      &hit);
  return {returned, hit.found ? std::optional(hit) : std::nullopt};
}

inline Result<List<twinstep_id>> Snapshot::try_overlap(
    Ref<const twinstep_query_shape> query,
    Ref<const twinstep_filter> filter) const {
  const twinstep_list *ids{};
  const twinstep_status returned = twinstep_snapshot_overlap(this->get(), query.get(), filter.get(), &ids);
  return {returned, detail::take_list<twinstep_id>(ids)};
}

inline Result<Snapshot> Snapshot::try_create(const Array<twinstep_entity> &entities) {
  twinstep_snapshot *snapshot{};
  const twinstep_status returned = twinstep_snapshot_new(entities.data(), entities.size(), &snapshot);
  return {returned, Snapshot(snapshot)};
}

inline Result<Snapshot> Snapshot::try_create_large(const Array<twinstep_entity> &entities, uint32_t max_triangles) {
  twinstep_snapshot *snapshot{};
  const twinstep_status returned = twinstep_snapshot_new_large(
      entities.data(), entities.size(),
      max_triangles,
      &snapshot);
  return {returned, Snapshot(snapshot)};
}

inline Result<Snapshot> Snapshot::try_with(const Array<twinstep_entity> &set, const Array<twinstep_id> &remove) const {
  twinstep_snapshot *next{};
  const twinstep_status returned = twinstep_snapshot_with(
      this->get(),
      set.data(), set.size(),
      remove.data(), remove.size(),
      &next);
  return {returned, Snapshot(next)};
}

inline Result<Snapshot> Snapshot::try_with_patches(
    const Array<twinstep_entity> &set,
    const Array<twinstep_id> &remove,
    const Array<twinstep_entity> &patch) const {
  twinstep_snapshot *next{};
  const twinstep_status returned = twinstep_snapshot_with_patches(
      this->get(),
      set.data(), set.size(),
      remove.data(), remove.size(),
      patch.data(), patch.size(),
      &next);
  return {returned, Snapshot(next)};
}

inline Result<std::string> Snapshot::try_hash() const {
  twinstep_hash hash{};
  const twinstep_status returned = twinstep_snapshot_hash(this->get(), &hash);
  return {returned, hash.hex};
}

inline Result<std::string> Snapshot::try_to_bytes() const {
  const twinstep_bytes *bytes{};
  const twinstep_status returned = twinstep_snapshot_to_bytes(this->get(), &bytes);
  return {returned, detail::take_bytes(bytes)};
}

inline Result<Snapshot> Snapshot::try_from_bytes(std::string_view bytes) {
  twinstep_snapshot *snapshot{};
  const twinstep_status returned = twinstep_snapshot_from_bytes(bytes.data(), bytes.size(), &snapshot);
  return {returned, Snapshot(snapshot)};
}

inline Result<List<twinstep_line>> Snapshot::try_debug_lines() const {
  const twinstep_list *lines{};
  const twinstep_status returned = twinstep_snapshot_debug_lines(this->get(), &lines);
  return {returned, detail::take_list<twinstep_line>(lines)};
}

inline Result<size_t> Snapshot::try_memory_bytes() const {
  size_t size{};
  const twinstep_status returned = twinstep_snapshot_memory_bytes(this->get(), &size);
  return {returned, size};
}

inline Result<twinstep_room_info> Kernel::try_info() const {
  auto info = make<twinstep_room_info>();
  const twinstep_status returned = twinstep_kernel_info(this->get(), &info);
  return {returned, info};
}

inline Result<std::optional<twinstep_pose>> Kernel::try_pose(twinstep_id id) const {
  auto pose = make<twinstep_pose>();
  const twinstep_status returned = twinstep_kernel_pose(this->get(), id, &pose);
  return {returned, pose.found ? std::optional(pose) : std::nullopt};
}

inline Result<Owned<const twinstep_entity>> Kernel::try_get(twinstep_id id) const {
  const twinstep_entity *entity{};
  const twinstep_status returned = twinstep_kernel_get(this->get(), id, &entity);
  return {returned, Owned<const twinstep_entity>(entity)};
}

inline Result<Owned<const twinstep_entity>> Kernel::try_get_pending(twinstep_id id) const {
  const twinstep_entity *entity{};
  const twinstep_status returned = twinstep_kernel_get_pending(this->get(), id, &entity);
  return {returned, Owned<const twinstep_entity>(entity)};
}

inline Result<Owned<const twinstep_entity>> Kernel::try_get_at(twinstep_id id, double tick) const {
  const twinstep_entity *entity{};
  const twinstep_status returned = twinstep_kernel_get_at(this->get(), id, tick, &entity);
  return {returned, Owned<const twinstep_entity>(entity)};
}

inline Result<List<twinstep_entity>> Kernel::try_entities() const {
  const twinstep_list *entities{};
  const twinstep_status returned = twinstep_kernel_entities(this->get(), &entities);
  return {returned, detail::take_list<twinstep_entity>(entities)};
}

inline Result<Owned<const twinstep_config>> Kernel::try_config() const {
  const twinstep_config *config{};
  const twinstep_status returned = twinstep_kernel_config(this->get(), &config);
  return {returned, Owned<const twinstep_config>(config)};
}

inline Result<std::string> Kernel::try_scene() const {
  const twinstep_bytes *json{};
  const twinstep_status returned = twinstep_kernel_scene(this->get(), &json);
  return {returned, detail::take_bytes(json)};
}

inline Result<std::string> Kernel::try_pending_scene() const {
  const twinstep_bytes *json{};
  const twinstep_status returned = twinstep_kernel_pending_scene(this->get(), &json);
  return {returned, detail::take_bytes(json)};
}

inline Result<std::string> Kernel::try_pending_changes() const {
  const twinstep_bytes *json{};
  const twinstep_status returned = twinstep_kernel_pending_changes(this->get(), &json);
  return {returned, detail::take_bytes(json)};
}

inline Result<std::string> try_apply_changes(std::string_view scene, std::string_view changes) {
  const twinstep_bytes *json{};
  const twinstep_status returned = twinstep_apply_changes(
      scene.data(), scene.size(),
      changes.data(), changes.size(),
      &json);
  return {returned, detail::take_bytes(json)};
}

inline Result<std::string> Kernel::try_state_hash() const {
  twinstep_hash hash{};
  const twinstep_status returned = twinstep_kernel_state_hash(this->get(), &hash);
  return {returned, hash.hex};
}

inline Result<Snapshot> Kernel::try_collision_snapshot() const {
  twinstep_snapshot *snapshot{};
  const twinstep_status returned = twinstep_kernel_collision_snapshot(this->get(), &snapshot);
  return {returned, Snapshot(snapshot)};
}

inline Result<List<twinstep_line>> Kernel::try_debug_lines() const {
  const twinstep_list *lines{};
  const twinstep_status returned = twinstep_kernel_debug_lines(this->get(), &lines);
  return {returned, detail::take_list<twinstep_line>(lines)};
}

inline Result<size_t> Kernel::try_memory_bytes() const {
  size_t size{};
  const twinstep_status returned = twinstep_kernel_memory_bytes(this->get(), &size);
  return {returned, size};
}

#if TWINSTEP_EXCEPTIONS

inline std::string entity_body_fingerprint(Ref<const twinstep_entity> entity) {
  return try_entity_body_fingerprint(entity).value();
}

inline bool entity_owns_kcc_governance(Ref<const twinstep_entity> entity) {
  return try_entity_owns_kcc_governance(entity).value();
}

inline std::string Kernel::pending_changes_bytes() const {
  return try_pending_changes_bytes().value();
}

inline Recovery Recovery::from_json(std::string_view json) {
  return try_from_json(json).value();
}

inline Recovery Recovery::from_save(std::string_view bytes) {
  return try_from_save(bytes).value();
}

inline void Recovery::apply_bytes(std::string_view bytes) {
  return try_apply_bytes(bytes).value();
}

inline void Recovery::apply_json(std::string_view json) {
  return try_apply_json(json).value();
}

inline Kernel Recovery::to_kernel() const {
  return try_to_kernel().value();
}

inline twinstep_id id_from_name(const std::string &name) {
  return try_id_from_name(name).value();
}

inline void set_allocator(Ref<const twinstep_allocator> allocator) {
  return try_set_allocator(allocator).value();
}

inline Owned<const twinstep_movement_params> entity_movement_params(Ref<const twinstep_entity> entity) {
  return try_entity_movement_params(entity).value();
}

inline twinstep_character_state character_step(
    const twinstep_character_state &state,
    Ref<const twinstep_intent> intent,
    Ref<const twinstep_movement_params> params,
    HandleRef<const twinstep_snapshot> snapshot,
    double dt_seconds) {
  return try_character_step(state, intent, params, snapshot, dt_seconds).value();
}

inline twinstep_character_state character_carry(
    const twinstep_character_state &state,
    Ref<const twinstep_movement_params> params,
    HandleRef<const twinstep_snapshot> snapshot) {
  return try_character_carry(state, params, snapshot).value();
}

inline Feed Feed::create(HandleRef<twinstep_kernel> kernel) {
  return try_create(kernel).value();
}

inline std::string Feed::take() {
  return try_take().value();
}

inline std::string Feed::welcome(
    HandleRef<const twinstep_kernel> kernel,
    const Array<twinstep_hash> &omit_meshes) const {
  return try_welcome(kernel, omit_meshes).value();
}

inline List<twinstep_hash> Kernel::mesh_hashes() const {
  return try_mesh_hashes().value();
}

inline RoomPredictor RoomPredictor::create(std::string_view welcome, HandleRef<const twinstep_kernel> level) {
  return try_create(welcome, level).value();
}

inline void RoomPredictor::rejoin(std::string_view welcome) {
  return try_rejoin(welcome).value();
}

inline Output RoomPredictor::predict(HandleRef<const twinstep_input> input) {
  return try_predict(input).value();
}

inline Confirmation RoomPredictor::confirm(std::string_view bytes) {
  return try_confirm(bytes).value();
}

inline Kernel RoomPredictor::fork() const {
  return try_fork().value();
}

inline twinstep_prediction_info RoomPredictor::info() const {
  return try_info().value();
}

inline RoomPredictorDrawPoseResult RoomPredictor::draw_pose(twinstep_id id, double alpha) const {
  return try_draw_pose(id, alpha).value();
}

inline void RoomPredictor::ease(double elapsed_seconds) {
  return try_ease(elapsed_seconds).value();
}

inline void RoomPredictor::set_easing(double half_life_seconds, double snap_distance) {
  return try_set_easing(half_life_seconds, snap_distance).value();
}

inline void RoomPredictor::set_max_ticks_ahead(uint32_t ticks) {
  return try_set_max_ticks_ahead(ticks).value();
}

inline Input Input::create() {
  return try_create().value();
}

inline Input Input::from_json(std::string_view json) {
  return try_from_json(json).value();
}

inline void Input::clear() {
  return try_clear().value();
}

inline void Input::set(Ref<const twinstep_entity> entity) {
  return try_set(entity).value();
}

inline void Input::remove(twinstep_id entity) {
  return try_remove(entity).value();
}

inline void Input::command(Ref<const twinstep_command> command) {
  return try_command(command).value();
}

inline void Input::intent(
    twinstep_id entity,
    Ref<const twinstep_intent> intent,
    const std::optional<uint64_t> &sequence) {
  return try_intent(entity, intent, sequence).value();
}

inline void Input::control(Ref<const twinstep_control> control) {
  return try_control(control).value();
}

inline void Input::config(Ref<const twinstep_config> config) {
  return try_config(config).value();
}

inline Kernel Kernel::create(const Array<twinstep_entity> &entities, Ref<const twinstep_config> config) {
  return try_create(entities, config).value();
}

inline Kernel Kernel::from_json(std::string_view json) {
  return try_from_json(json).value();
}

inline Kernel Kernel::fork() const {
  return try_fork().value();
}

inline Output Kernel::prepare(uint64_t tick, HandleRef<const twinstep_input> input) {
  return try_prepare(tick, input).value();
}

inline void Kernel::commit() {
  return try_commit().value();
}

inline void Kernel::abort() {
  return try_abort().value();
}

inline Output Kernel::step(HandleRef<const twinstep_input> input) {
  return try_step(input).value();
}

inline void Kernel::set_threads(uint32_t threads) {
  return try_set_threads(threads).value();
}

inline uint32_t version() {
  return try_version().value();
}

inline uint32_t simulation_version() {
  return try_simulation_version().value();
}

inline std::string Kernel::save() const {
  return try_save().value();
}

inline Kernel Kernel::load(std::string_view bytes, uint32_t mode) {
  return try_load(bytes, mode).value();
}

inline void Kernel::start_recording() {
  return try_start_recording().value();
}

inline std::string Kernel::take_recording() {
  return try_take_recording().value();
}

inline std::string Kernel::stop_recording() {
  return try_stop_recording().value();
}

inline Replay Replay::from_bytes(std::string_view bytes, uint32_t mode) {
  return try_from_bytes(bytes, mode).value();
}

inline Output Replay::advance() {
  return try_advance().value();
}

inline Kernel Replay::fork() const {
  return try_fork().value();
}

inline twinstep_recording_info Replay::info() const {
  return try_info().value();
}

inline SceneFile scene_file_from_bytes(std::string_view bytes) {
  return try_scene_file_from_bytes(bytes).value();
}

inline twinstep_player_state player_step(
    Ref<const twinstep_player_state> state,
    Ref<const twinstep_intent> intent,
    Ref<const twinstep_movement_params> params,
    HandleRef<const twinstep_snapshot> snapshot,
    double dt_seconds) {
  return try_player_step(state, intent, params, snapshot, dt_seconds).value();
}

inline twinstep_player_state player_carry(
    Ref<const twinstep_player_state> state,
    Ref<const twinstep_movement_params> params,
    HandleRef<const twinstep_snapshot> snapshot) {
  return try_player_carry(state, params, snapshot).value();
}

inline Predictor Predictor::create(
    const twinstep_character_state &state,
    Ref<const twinstep_movement_params> params,
    HandleRef<const twinstep_snapshot> snapshot,
    double tick_rate_hz) {
  return try_create(state, params, snapshot, tick_rate_hz).value();
}

inline Predictor Predictor::create_player(
    Ref<const twinstep_player_state> state,
    Ref<const twinstep_movement_params> params,
    HandleRef<const twinstep_snapshot> snapshot,
    double tick_rate_hz) {
  return try_create_player(state, params, snapshot, tick_rate_hz).value();
}

inline twinstep_player_state Predictor::player_state() const {
  return try_player_state().value();
}

inline void Predictor::set_nearby(const Array<twinstep_entity> &entities) {
  return try_set_nearby(entities).value();
}

inline twinstep_character_state Predictor::state() const {
  return try_state().value();
}

inline Owned<const twinstep_movement_params> Predictor::params() const {
  return try_params().value();
}

inline void Predictor::set_params(Ref<const twinstep_movement_params> params) {
  return try_set_params(params).value();
}

inline uint64_t Predictor::predict(Ref<const twinstep_intent> intent, HandleRef<const twinstep_snapshot> snapshot) {
  return try_predict(intent, snapshot).value();
}

inline PredictorReconcileResult Predictor::reconcile(uint64_t sequence, const twinstep_character_state &authority) {
  return try_reconcile(sequence, authority).value();
}

inline PredictorReconcilePlayerResult Predictor::reconcile_player(
    uint64_t sequence,
    Ref<const twinstep_player_state> authority) {
  return try_reconcile_player(sequence, authority).value();
}

inline twinstep_vec3 Predictor::draw_position(double alpha) const {
  return try_draw_position(alpha).value();
}

inline void Predictor::ease(double elapsed_seconds) {
  return try_ease(elapsed_seconds).value();
}

inline void Predictor::set_easing(double half_life_seconds, double snap_distance) {
  return try_set_easing(half_life_seconds, snap_distance).value();
}

inline std::optional<twinstep_hit> Kernel::raycast(
    Ref<const twinstep_ray> ray,
    Ref<const twinstep_filter> filter) const {
  return try_raycast(ray, filter).value();
}

inline List<twinstep_hit> Kernel::raycast_many(
    const Array<twinstep_ray> &rays,
    Ref<const twinstep_filter> filter) const {
  return try_raycast_many(rays, filter).value();
}

inline std::optional<twinstep_hit> Kernel::shapecast(
    Ref<const twinstep_query_shape> query,
    const twinstep_vec3 &direction,
    double max_distance,
    Ref<const twinstep_filter> filter) const {
  return try_shapecast(query, direction, max_distance, filter).value();
}

inline List<twinstep_id> Kernel::overlap(
    Ref<const twinstep_query_shape> query,
    Ref<const twinstep_filter> filter) const {
  return try_overlap(query, filter).value();
}

inline List<twinstep_hit> Kernel::raycast_all(Ref<const twinstep_ray> ray, Ref<const twinstep_filter> filter) const {
  return try_raycast_all(ray, filter).value();
}

inline std::optional<twinstep_hit> Kernel::closest_point(
    const twinstep_vec3 &position,
    double max_distance,
    Ref<const twinstep_filter> filter) const {
  return try_closest_point(position, max_distance, filter).value();
}

inline List<twinstep_contact> Kernel::contacts(twinstep_id id) const {
  return try_contacts(id).value();
}

inline std::optional<twinstep_hit> Snapshot::raycast(
    Ref<const twinstep_ray> ray,
    Ref<const twinstep_filter> filter) const {
  return try_raycast(ray, filter).value();
}

inline std::optional<twinstep_hit> Snapshot::shapecast(
    Ref<const twinstep_query_shape> query,
    const twinstep_vec3 &direction,
    double max_distance,
    Ref<const twinstep_filter> filter) const {
  return try_shapecast(query, direction, max_distance, filter).value();
}

inline List<twinstep_id> Snapshot::overlap(
    Ref<const twinstep_query_shape> query,
    Ref<const twinstep_filter> filter) const {
  return try_overlap(query, filter).value();
}

inline Snapshot Snapshot::create(const Array<twinstep_entity> &entities) {
  return try_create(entities).value();
}

inline Snapshot Snapshot::create_large(const Array<twinstep_entity> &entities, uint32_t max_triangles) {
  return try_create_large(entities, max_triangles).value();
}

inline Snapshot Snapshot::with(const Array<twinstep_entity> &set, const Array<twinstep_id> &remove) const {
  return try_with(set, remove).value();
}

inline Snapshot Snapshot::with_patches(
    const Array<twinstep_entity> &set,
    const Array<twinstep_id> &remove,
    const Array<twinstep_entity> &patch) const {
  return try_with_patches(set, remove, patch).value();
}

inline std::string Snapshot::hash() const {
  return try_hash().value();
}

inline std::string Snapshot::to_bytes() const {
  return try_to_bytes().value();
}

inline Snapshot Snapshot::from_bytes(std::string_view bytes) {
  return try_from_bytes(bytes).value();
}

inline List<twinstep_line> Snapshot::debug_lines() const {
  return try_debug_lines().value();
}

inline size_t Snapshot::memory_bytes() const {
  return try_memory_bytes().value();
}

inline twinstep_room_info Kernel::info() const {
  return try_info().value();
}

inline std::optional<twinstep_pose> Kernel::pose(twinstep_id id) const {
  return try_pose(id).value();
}

inline Owned<const twinstep_entity> Kernel::get(twinstep_id id) const {
  return try_get(id).value();
}

inline Owned<const twinstep_entity> Kernel::get_pending(twinstep_id id) const {
  return try_get_pending(id).value();
}

inline Owned<const twinstep_entity> Kernel::get_at(twinstep_id id, double tick) const {
  return try_get_at(id, tick).value();
}

inline List<twinstep_entity> Kernel::entities() const {
  return try_entities().value();
}

inline Owned<const twinstep_config> Kernel::config() const {
  return try_config().value();
}

inline std::string Kernel::scene() const {
  return try_scene().value();
}

inline std::string Kernel::pending_scene() const {
  return try_pending_scene().value();
}

inline std::string Kernel::pending_changes() const {
  return try_pending_changes().value();
}

inline std::string apply_changes(std::string_view scene, std::string_view changes) {
  return try_apply_changes(scene, changes).value();
}

inline std::string Kernel::state_hash() const {
  return try_state_hash().value();
}

inline Snapshot Kernel::collision_snapshot() const {
  return try_collision_snapshot().value();
}

inline List<twinstep_line> Kernel::debug_lines() const {
  return try_debug_lines().value();
}

inline size_t Kernel::memory_bytes() const {
  return try_memory_bytes().value();
}

#endif

} // namespace twinstep

#endif
