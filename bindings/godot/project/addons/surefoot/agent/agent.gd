@tool
class_name SurefootAgent
extends Node
## What [SurefootAgent2D] and [SurefootAgent3D] share. Add one of those, and not this.
##
## An agent moves its parent. Every move ends, with a reason: see [signal move_ended]. Orders may be
## given at any time, in every frame too, and wait for the level's bake if they need it.

## A move has ended. [param reason] says why, if it was obstructed.
signal move_ended(outcome: Outcome, reason: Reason)
## A move has arrived.
signal target_reached
## A move has arrived, or has come as close as it can.
signal navigation_finished
## The goal of the present move is now known to be out of reach.
signal target_out_of_reach
## It has begun a jump, a fall, a climb or another link. [param link] is the link's node, or null
## for a generated one. For a custom link, carry the body across and call [method finish_link].
signal link_started(kind: LinkKind, link: Node)
## It has left a link, at its far end if [param crossed].
signal link_ended(kind: LinkKind, crossed: bool)
## The body has left the ground.
signal took_off
## The body has come down.
signal landed
## It has jumped in the air.
signal air_jumped
## It has jumped from a wall.
signal wall_jumped
## It has begun a dash.
signal dashed
## The manner to animate has changed.
signal gait_changed(gait: Gait)
## What the body is doing has changed.
signal motion_changed(motion: Motion)
## A patrol is done with a waypoint.
signal waypoint_settled(index: int, outcome: Outcome)
## The node that it followed, fled from or kept its distance from has left the tree.
signal target_lost
## It flees or keeps its distance, is too near, and can get no farther away.
signal cornered
## A new profile or size has taken effect. [param fits] is false if the body has no room there.
signal profile_changed(fits: bool)
## The brain has entered a state.
signal brain_state_changed(state: BrainState)
## The brain has begun a chase.
signal chase_started
## The brain has left a chase.
signal chase_ended

enum Mode {
	IDLE,  ## Stands, or goes to the target position.
	PATROL,  ## Does its [member patrol].
	FACE,  ## Stands, and faces its target.
	FOLLOW,  ## Runs after its target, and waits while that is out of reach.
	KEEP_DISTANCE,  ## Holds a place between two distances from its target.
	FLEE,  ## Gets away from its target.
}
enum Patrol {
	WANDER,  ## To random points that it can come back from, with pauses.
	PACE,  ## Back and forth on its floor.
	WAYPOINTS,  ## Through its waypoints, in order.
}
enum Outcome {
	ARRIVED,  ## It is at its goal.
	OBSTRUCTED,  ## It came as close as it could.
	CANCELLED,  ## It was stopped, sent elsewhere, or taken out of its level.
}
enum Reason {
	NONE,  ## The move was not obstructed.
	UNREACHABLE,  ## No route leads to the goal.
	BLOCKED,  ## Something that was not baked is in the way.
	LINK_FAILED,  ## A jump or another link went wrong, and there is no other way.
	OFF_GRAPH,  ## The body is not near any floor that it fits.
	CROWDED,  ## Other agents are in the way.
	NO_PROGRESS,  ## It came no nearer for a long time.
}
enum LinkKind { JUMP = 1, FALL, DROP, CLIMB, TELEPORT, STEP, PLATFORM, CUSTOM }
enum Gait { IDLE, WALK, ALERT, RUN }
enum Motion { STANDING, MOVING, RISING, FALLING, CLIMBING, DASHING }
enum BrainState { IDLE, PATROL, ALERT, CHASE, DEAD }
## What the body is to do in a step, besides taking the wanted velocity.
enum Action { NONE, JUMP, DROP_THROUGH, CLIMB, TELEPORT, CUSTOM, AIR_JUMP, WALL_JUMP, DASH }

const Log := preload("../log.gd")
const Session := preload("session.gd")
const Space := preload("../space.gd")
const Warnings := preload("../editor/warnings.gd")

## The group of the agents that have no level yet.
const _SEEKING := &"_surefoot_seeking"
## After this many seconds with no level, it says so.
const _PATIENCE := 5.0

## What it does. With [member brain_enabled], that is what it does until it notices a target.
@export var mode := Mode.PATROL:
	set(value):
		if value != mode:
			mode = value
			_drop_goal()
			_settings_changed()
## The node that it faces, follows, keeps its distance from or flees, or that its brain watches
## for.
@export var target: Node:
	set(value):
		target = value
		_settings_changed()
## With no [member target], it takes the nearest node of this group. A scene can hold this, where
## it cannot hold a node of another scene.
@export var target_group := &"":
	set(value):
		target_group = value
		_settings_changed()
## Whether it moves its parent. Turn it off to do that in your own script.
@export var moves_body := true
## The level to move in. With none, it is the one that is nearest in the tree.
@export var level: SurefootLevel:
	set(value):
		level = value
		_leave_level()

@export_group("Patrol")
## How it patrols.
@export var patrol := Patrol.WANDER:
	set(value):
		patrol = value
		_settings_changed()
## Whether it turns back at the last waypoint, instead of going on to the first.
@export var ping_pong := false:
	set(value):
		ping_pong = value
		_settings_changed()
## The shortest pause between two wanders.
@export_range(0, 10, 0.1, "or_greater", "suffix:s") var min_pause := 0.5:
	set(value):
		min_pause = value
		_settings_changed()
## The longest pause between two wanders.
@export_range(0, 10, 0.1, "or_greater", "suffix:s") var max_pause := 1.5:
	set(value):
		max_pause = value
		_settings_changed()

@export_group("Brain")
## Whether it turns alert and chases by itself when a target comes near.
@export var brain_enabled := false:
	set(value):
		brain_enabled = value
		_settings_changed()
## Its [enum Mode] in a chase. An archer keeps its distance.
@export_enum("Follow:3", "Keep Distance:4", "Flee:5") var chase_mode: int = Mode.FOLLOW:
	set(value):
		chase_mode = value
		_settings_changed()
## Whether its brain notices only what it can see, and it keeps its distance where it can see its
## target.
@export var needs_sight := false:
	set(value):
		needs_sight = value
		_settings_changed()

@export_group("Avoidance")
## From above and in 3D, whether it steers round other agents.
@export var avoidance_enabled := true:
	set(value):
		avoidance_enabled = value
		_settings_changed()
## Of two agents, the one with the greater number gives way.
@export_range(0, 99) var avoidance_priority := 50:
	set(value):
		avoidance_priority = value
		_settings_changed()

## Set this while the body is stunned, knocked back or attacking. The move goes on afterwards.
var held := false
## Multiplies its speed on the ground, with no bake: for a slowing spell, say.
var speed_scale := 1.0:
	set(value):
		speed_scale = value
		_settings_changed()

var _level: SurefootLevel
var _session: Session
## The latest goal, until the graph has been given it in a step with nothing left to bake. The game
## may have changed the level just before it, which the graph learns only then.
var _pending_goal := Vector3.INF
## Whether the graph has been given that goal already.
var _is_goal_sent := false
var _is_dead := false
var _seconds_alone := 0.0


# Unlike _ready and the like, this still runs if a script that extends this one has its own.
func _notification(what: int) -> void:
	match what:
		NOTIFICATION_ENTER_TREE:
			add_to_group(_SEEKING)
			set_physics_process_internal(true)
		NOTIFICATION_READY:
			_seek_level()
		NOTIFICATION_EXIT_TREE:
			_leave_level()
			remove_from_group(_SEEKING)
			_is_dead = false
		NOTIFICATION_INTERNAL_PHYSICS_PROCESS:
			_seek_level()
			if Engine.is_editor_hint():
				Warnings.keep_fresh(self)
			else:
				_wait_for_level(get_physics_process_delta_time())


func _get_configuration_warnings() -> PackedStringArray:
	return Warnings.of_agent(self)


## Whether the level is baked for this agent, so that its queries have answers.
func is_ready_to_move() -> bool:
	return _session and _session.profile != 0


## False from an order until its move has ended.
func is_navigation_finished() -> bool:
	var is_moving := _has_joined() and _session.graph.is_moving(_session.id)
	return not is_moving and not _is_goal_waiting()


## Whether the goal of the present or last move is known to be out of reach.
func is_last_move_obstructed() -> bool:
	return not _is_goal_waiting() and _status("last_move_obstructed", false)


## About how long what is left of its route takes, in seconds.
func get_remaining_time() -> float:
	return _status("remaining_cost", 0.0)


func get_brain_state() -> BrainState:
	return _status("brain_state", BrainState.IDLE)


## The node that it follows, or that its brain watches. Null if there is none.
func get_current_target() -> Node:
	return _session.targets.node_of(_status("target", 0)) if _session else null


## Whether navigation wants to move the body in this step. If not, the body is the game's.
func is_driving() -> bool:
	return _command().driving


## What the body is to do in this step, for a script that moves it in its own way.
func get_action() -> Action:
	return _command().action as Action


## Cancels the move, and sets [member mode] to idle. A body in the air is steered to a landing.
func stop() -> void:
	_drop_goal()
	mode = Mode.IDLE
	if _has_joined():
		_session.graph.stop(_session.id)
		_session.send_orders(_level.is_baked(), 0)


## Lets go of the body, and ignores all orders until the agent next enters the tree.
func kill() -> void:
	_drop_goal()
	_is_dead = true
	if _has_joined():
		_session.graph.kill(_session.id)


## Reports that the body has been carried across a custom link, or that this has failed.
func finish_link(crossed: bool = true) -> void:
	if _has_joined():
		_session.graph.finish_link(_session.id, crossed)
		Log.check(_session.graph, self)


## Measures the body again. Call it after changing its shapes, scale or steepest slope.
func refresh() -> void:
	if _session:
		_session.measure()


## Null in this base class.
func _profile() -> SurefootProfile:
	return null


## The lengths among its settings, whose units differ between 2D and 3D.
func _distances() -> Dictionary:
	return {}


func _waypoints() -> Array:
	return []


## Whether it can move in a level.
func _suits(_candidate: SurefootLevel) -> bool:
	return false


func _emit_facing(_direction: Vector3) -> void:
	pass


func _turn_body(_direction: Vector3) -> void:
	pass


func _emit(event: Array) -> void:
	match event[0]:
		"warning":
			Log.warning(self, event[1])
		"facing_changed":
			_emit_facing(event[1])
		"profile_changed":
			if _session:
				_session.take_new_profile()
			profile_changed.emit(event[1])
		"link_started":
			link_started.emit(event[1], instance_from_id(event[2]) if event[2] else null)
		"move_ended":
			var signals: Array[Signal] = [target_reached, navigation_finished]
			move_ended.emit(event[1], event[2])
			# Arriving emits both, being obstructed the last, and being cancelled neither.
			for ending: Signal in signals.slice(event[1]):
				ending.emit()
		_:
			callv(&"emit_signal", event)


func _go_to(goal: Vector3) -> void:
	if not goal.is_finite():
		Log.error(self, "its target position cannot be %s" % goal)
		return
	mode = Mode.IDLE
	_pending_goal = goal
	_is_goal_sent = false
	if _has_joined():
		_session.send_orders(_level.is_baked(), 0)


## The graph cannot end a move that it has not been given.
func _drop_goal() -> void:
	if _is_goal_waiting():
		_emit_cancelled()
	_pending_goal = Vector3.INF


## Deferred, since the caller may be changing the tree.
func _emit_cancelled() -> void:
	emit_signal.call_deferred(&"move_ended", Outcome.CANCELLED, Reason.NONE)


func _is_goal_waiting() -> bool:
	return _pending_goal.is_finite() and not _is_goal_sent


func _warp(origin: Vector3) -> void:
	if not origin.is_finite():
		Log.error(self, "it cannot warp to %s" % origin)
	elif _session:
		_session.warp(origin)
	elif is_inside_tree():
		Session.Motor.place(get_parent(), origin)


func _alert(position: Vector3) -> void:
	if _has_joined():
		_session.graph.alert(_session.id, position)
		Log.check(_session.graph, self)


## Calls a query of the graph that takes a profile and then these points.
func _ask(query: StringName, points: Array, otherwise: Variant) -> Variant:
	if not is_ready_to_move():
		return otherwise
	var answer: Variant = _session.graph.callv(query, [_session.profile] + points)
	Log.check(_session.graph, self)
	return answer


func _route() -> PackedVector3Array:
	return _session.graph.agent_route(_session.id) if _has_joined() else PackedVector3Array()


func _feet() -> Vector3:
	return _session.motor.shape.feet() if _session else Vector3.ZERO


func _command() -> Session.Motor.Command:
	return _session.command if _session else Session.Motor.Command.new()


func _status(key: String, otherwise: Variant) -> Variant:
	return _session.graph.agent_status(_session.id)[key] if _has_joined() else otherwise


func _has_joined() -> bool:
	return _session and _session.id != 0


func _settings_changed() -> void:
	if _session:
		_session.intent.is_stale = true


func _swap_profile(old: SurefootProfile, new: SurefootProfile) -> void:
	if old:
		old.changed.disconnect(refresh)
	if new:
		new.changed.connect(refresh)


func _seek_level() -> void:
	if not _level and is_inside_tree():
		_level = _find_level()
		if _level:
			remove_from_group(_SEEKING)
			_level._add_agent(self)


func _find_level() -> SurefootLevel:
	var levels: Array = get_tree().get_nodes_in_group(SurefootLevel._GROUP).filter(_suits)
	if is_instance_valid(level):
		return level if levels.has(level) else null
	var ancestor := get_parent()
	while ancestor and levels:
		for candidate: SurefootLevel in levels:
			if candidate._root() == ancestor:
				return candidate
		ancestor = ancestor.get_parent()
	for candidate: SurefootLevel in levels:
		if candidate.get_viewport() == get_viewport():
			return candidate
	return null


func _wait_for_level(delta: float) -> void:
	if _level:
		set_physics_process_internal(false)
	elif _seconds_alone < _PATIENCE:
		_seconds_alone += delta
		if _seconds_alone >= _PATIENCE:
			Log.warning(self, " ".join(Warnings.of_agent(self)))


func _leave_level() -> void:
	if not _level:
		return
	var was_moving := _has_joined() and _session.graph.is_moving(_session.id)
	_level._remove_agent(self)
	_level = null
	_session = null
	if _is_goal_sent:
		_pending_goal = Vector3.INF
	add_to_group(_SEEKING)
	set_physics_process_internal(true)
	if was_moving:
		_emit_cancelled()
