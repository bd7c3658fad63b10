@tool
class_name SurefootAgent2D
extends SurefootAgent
## Moves a 2D enemy through a [SurefootLevel2D].
##
## Add it to a [CharacterBody2D] or a [RigidBody2D], which it moves with the physics, or to any
## other [Node2D], which it moves along the baked level. It wanders until it is told otherwise.
## [codeblock]
## $SurefootAgent2D.target_position = chest.global_position
## await $SurefootAgent2D.navigation_finished
## [/codeblock]

## It has turned to face this way.
signal facing_changed(direction: Vector2)

## Its speeds and abilities. With none, it has those of a new [SurefootProfile2D].
@export var profile: SurefootProfile2D:
	set(value):
		_swap_profile(profile, value)
		profile = value
		refresh()
## The points of a waypoint patrol. Each is taken where it is when it is first used, so they may be
## the enemy's children.
@export var waypoints: Array[Node2D] = []:
	set(value):
		waypoints = value
		_settings_changed()

@export_group("Distances")
## How far short of its goal, or of the target that it follows, it stops.
@export_range(0, 1000, 1, "or_greater", "suffix:px") var target_desired_distance := 0.0:
	set(value):
		target_desired_distance = value
		_settings_changed()
## How far it wanders from where it started. At zero there is no limit, but 5 m for a flyer.
@export_range(0, 1000, 1, "or_greater", "suffix:px") var patrol_radius := 0.0:
	set(value):
		patrol_radius = value
		_settings_changed()
## A target this near makes its brain alert, and a chase goes on while the target stays so.
@export_range(0, 1000, 1, "or_greater", "suffix:px") var alert_range := 256.0:
	set(value):
		alert_range = value
		_settings_changed()
## A target this near starts a chase. It is at most [member alert_range].
@export_range(0, 1000, 1, "or_greater", "suffix:px") var chase_range := 128.0:
	set(value):
		chase_range = value
		_settings_changed()
## The least distance that it keeps.
@export_range(0, 1000, 1, "or_greater", "suffix:px") var min_distance := 96.0:
	set(value):
		min_distance = value
		_settings_changed()
## The greatest distance that it keeps.
@export_range(0, 1000, 1, "or_greater", "suffix:px") var max_distance := 192.0:
	set(value):
		max_distance = value
		_settings_changed()
## How far it flees.
@export_range(0, 1000, 1, "or_greater", "suffix:px") var flee_distance := 384.0:
	set(value):
		flee_distance = value
		_settings_changed()
## In side view, how far it keeps from other agents that rest or that it follows.
@export_range(0, 200, 1, "or_greater", "suffix:px") var spacing := 0.0:
	set(value):
		spacing = value
		_settings_changed()

## Setting this sends the agent there, or as close as it can get, and sets [member mode] to idle.
## The point is in global coordinates, and may be above the floor.
var target_position := Vector2.ZERO:
	set(value):
		target_position = value
		_go_to(Space.lift(value))


## Whether a complete route leads to [member target_position].
func is_target_reachable() -> bool:
	return _ask(&"can_reach", [_feet(), Space.lift(target_position)], false)


## Where a move to [member target_position] ends, for the feet. Infinite if it has no floor.
func get_final_position() -> Vector2:
	return Space.flat(
		_ask(&"closest_reachable", [_feet(), Space.lift(target_position)], Vector3.INF)
	)


## What is left of its route, for the feet.
func get_current_navigation_path() -> PackedVector2Array:
	return Space.flat_all(_route())


## The cheapest path that its feet could take between two points, or else to the closest point that
## it can reach. Empty if [param from] is near no floor, and until [method is_ready_to_move].
func find_path(from: Vector2, to: Vector2) -> PackedVector2Array:
	if not _session or not _session.profile:
		return PackedVector2Array()
	var path := _session.graph.find_path(_session.profile, Space.lift(from), Space.lift(to))
	if path.is_empty():
		Log.check(_session.graph, self)
	return Space.flat_all(path)


## About how many seconds it takes between two points. Infinite if no path leads all the way.
func get_travel_time(from: Vector2, to: Vector2) -> float:
	return _ask(&"path_cost", [Space.lift(from), Space.lift(to)], INF)


## Where its feet would rest near a point. Infinite if there is no such place within 2 m.
func get_standable_point(near: Vector2) -> Vector2:
	return Space.flat(_ask(&"standable_point", [Space.lift(near)], Vector3.INF))


## The way that it faces.
func get_facing() -> Vector2:
	return Space.flat(_command().facing)


## With [member moves_body] off, the velocity to give the body in this step, gravity included.
func get_next_velocity() -> Vector2:
	return Space.flat(_session.next_velocity) if _session else Vector2.ZERO


## The velocity that it wants, relative to what it stands on, for a script with its own acceleration
## and gravity. In the step of a jump, it is the velocity of the launch.
func get_wanted_velocity() -> Vector2:
	var is_launch := get_action() in [Action.JUMP, Action.AIR_JUMP, Action.WALL_JUMP]
	return Space.flat(_command().argument if is_launch else _command().velocity)


## Where the feet are to be at the end of the link that it is on. Infinite if it is on none.
func get_link_end() -> Vector2:
	return Space.flat(_status("link_end", Vector3.INF))


## Puts the body's origin at a point. A move goes on from there.
func warp(to: Vector2) -> void:
	_warp(Space.lift(to))


## Passes on another enemy's alarm: its brain turns alert, and it faces this point.
func alert(at: Vector2) -> void:
	_alert(Space.lift(at))


func _profile() -> SurefootProfile:
	return profile if profile else SurefootProfile2D.new()


func _distances() -> Dictionary:
	return {
		"stop": target_desired_distance,
		"patrol": patrol_radius,
		"alert": alert_range,
		"chase": chase_range,
		"min": min_distance,
		"max": max_distance,
		"flee": flee_distance,
		"spacing": spacing,
	}


func _waypoints() -> Array:
	return waypoints


func _suits(candidate: SurefootLevel) -> bool:
	return candidate is SurefootLevel2D and get_parent() is Node2D


func _emit_facing(direction: Vector3) -> void:
	facing_changed.emit(Space.flat(direction))
