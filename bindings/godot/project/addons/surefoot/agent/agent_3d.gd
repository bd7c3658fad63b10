@tool
class_name SurefootAgent3D
extends SurefootAgent
## Moves a 3D enemy through a [SurefootLevel3D].
##
## Add it to a [CharacterBody3D], which it moves with the physics and lifts up steps, or to a
## [Node3D] with no physics, which it moves along the mesh. It wanders until it is told otherwise.
## [codeblock]
## $SurefootAgent3D.target_position = chest.global_position
## await $SurefootAgent3D.navigation_finished
## [/codeblock]

## It has turned to face this way.
signal facing_changed(direction: Vector3)

## Its speeds and abilities. With none, it has those of a new [SurefootProfile3D].
@export var profile: SurefootProfile3D:
	set(value):
		_swap_profile(profile, value)
		profile = value
		refresh()
## The points of a waypoint patrol. Each is taken where it is when it is first used, so they may be
## the enemy's children.
@export var waypoints: Array[Node3D] = []:
	set(value):
		waypoints = value
		_settings_changed()
## Whether it turns its parent, so that the parent's -Z is the way that it faces.
@export var turns_body := true

@export_group("Distances")
## How far short of its goal, or of the target that it follows, it stops.
@export_range(0, 50, 0.05, "or_greater", "suffix:m") var target_desired_distance := 0.0:
	set(value):
		target_desired_distance = value
		_settings_changed()
## How far it wanders from where it started. At zero there is no limit, but 5 m for a flyer.
@export_range(0, 50, 0.05, "or_greater", "suffix:m") var patrol_radius := 0.0:
	set(value):
		patrol_radius = value
		_settings_changed()
## A target this near makes its brain alert, and a chase goes on while the target stays so.
@export_range(0, 50, 0.05, "or_greater", "suffix:m") var alert_range := 8.0:
	set(value):
		alert_range = value
		_settings_changed()
## A target this near starts a chase. It is at most [member alert_range].
@export_range(0, 50, 0.05, "or_greater", "suffix:m") var chase_range := 4.0:
	set(value):
		chase_range = value
		_settings_changed()
## The least distance that it keeps.
@export_range(0, 50, 0.05, "or_greater", "suffix:m") var min_distance := 3.0:
	set(value):
		min_distance = value
		_settings_changed()
## The greatest distance that it keeps.
@export_range(0, 50, 0.05, "or_greater", "suffix:m") var max_distance := 6.0:
	set(value):
		max_distance = value
		_settings_changed()
## How far it flees.
@export_range(0, 50, 0.05, "or_greater", "suffix:m") var flee_distance := 12.0:
	set(value):
		flee_distance = value
		_settings_changed()

## Setting this sends the agent there, or as close as it can get, and sets [member mode] to idle.
## The point is in global coordinates, and may be above the floor.
var target_position := Vector3.ZERO:
	set(value):
		target_position = value
		_go_to(value)


## Whether a complete route leads to [member target_position].
func is_target_reachable() -> bool:
	return _ask(&"can_reach", [_feet(), target_position], false)


## Where a move to [member target_position] ends, for the feet. Infinite if it has no floor.
func get_final_position() -> Vector3:
	return _ask(&"closest_reachable", [_feet(), target_position], Vector3.INF)


## What is left of its route, for the feet.
func get_current_navigation_path() -> PackedVector3Array:
	return _route()


## The cheapest path that its feet could take between two points, or else to the closest point that
## it can reach. Empty if [param from] is near no floor, and until [method is_ready_to_move].
func find_path(from: Vector3, to: Vector3) -> PackedVector3Array:
	if not _session or not _session.profile:
		return PackedVector3Array()
	var path := _session.graph.find_path(_session.profile, from, to)
	if path.is_empty():
		Log.check(_session.graph, self)
	return path


## About how many seconds it takes between two points. Infinite if no path leads all the way.
func get_travel_time(from: Vector3, to: Vector3) -> float:
	return _ask(&"path_cost", [from, to], INF)


## Where its feet would rest near a point. Infinite if there is no such place within 2 m.
func get_standable_point(near: Vector3) -> Vector3:
	return _ask(&"standable_point", [near], Vector3.INF)


## The way that it faces.
func get_facing() -> Vector3:
	return _command().facing


## With [member moves_body] off, the velocity to give the body in this step, gravity included.
func get_next_velocity() -> Vector3:
	return _session.next_velocity if _session else Vector3.ZERO


## The velocity that it wants, relative to what it stands on, for a script with its own acceleration
## and gravity. In the step of a jump, it is the velocity of the launch.
func get_wanted_velocity() -> Vector3:
	var is_launch := get_action() in [Action.JUMP, Action.AIR_JUMP, Action.WALL_JUMP]
	return _command().argument if is_launch else _command().velocity


## Where the feet are to be at the end of the link that it is on. Infinite if it is on none.
func get_link_end() -> Vector3:
	return _status("link_end", Vector3.INF)


## Puts the body's origin at a point. A move goes on from there.
func warp(to: Vector3) -> void:
	_warp(to)


## Passes on another enemy's alarm: its brain turns alert, and it faces this point.
func alert(at: Vector3) -> void:
	_alert(at)


func _profile() -> SurefootProfile:
	return profile if profile else SurefootProfile3D.new()


func _distances() -> Dictionary:
	return {
		"stop": target_desired_distance,
		"patrol": patrol_radius,
		"alert": alert_range,
		"chase": chase_range,
		"min": min_distance,
		"max": max_distance,
		"flee": flee_distance,
		"spacing": 0.0,
	}


func _waypoints() -> Array:
	return waypoints


func _suits(candidate: SurefootLevel) -> bool:
	return candidate is SurefootLevel3D and get_parent() is Node3D


func _emit_facing(direction: Vector3) -> void:
	facing_changed.emit(direction)


func _turn_body(direction: Vector3) -> void:
	if turns_body:
		(get_parent() as Node3D).global_rotation.y = atan2(-direction.x, -direction.z)
