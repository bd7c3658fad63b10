@tool
class_name SurefootProfile3D
extends SurefootProfile
## How one kind of 3D enemy moves.
##
## Its size comes from its body's collision shapes, its steepest slope from
## [member CharacterBody3D.floor_max_angle], and its gravity and tick rate from the project. A
## change takes effect when the level has been baked for it.

## The speed of a patrol.
@export_range(0, 20, 0.1, "or_greater", "suffix:m/s") var walk_speed := 2.0:
	set(value):
		walk_speed = value
		emit_changed()
## The speed of every other move.
@export_range(0.1, 20, 0.1, "or_greater", "suffix:m/s") var run_speed := 4.0:
	set(value):
		run_speed = value
		emit_changed()
## How fast its speed changes on the ground. At zero, it changes at once.
@export_range(0, 100, 0.1, "or_greater", "suffix:m/s²") var acceleration := 0.0:
	set(value):
		acceleration = value
		emit_changed()
## How fast its facing turns. At zero, it turns at once.
@export_range(0, 1440, 1, "or_greater", "suffix:°/s") var turn_speed := 720.0:
	set(value):
		turn_speed = value
		emit_changed()
## The highest step that it walks up or down.
@export_range(0, 2, 0.01, "or_greater", "suffix:m") var step_height := 0.4:
	set(value):
		step_height = value
		emit_changed()
## The width of the voxels that its mesh is baked from. At zero, a third of its radius.
@export_range(0, 1, 0.01, "or_greater", "suffix:m") var voxel_size := 0.0:
	set(value):
		voxel_size = value
		emit_changed()

@export_group("Jumps and falls")
## How high its feet rise in its strongest jump. At zero, it does not jump.
@export_range(0, 10, 0.05, "or_greater", "suffix:m") var jump_height := 0.0:
	set(value):
		jump_height = value
		emit_changed()
## Unless it is zero, this gives the strongest jump in place of [member jump_height].
@export_range(0, 20, 0.1, "or_greater", "suffix:m/s") var jump_velocity := 0.0:
	set(value):
		jump_velocity = value
		emit_changed()
## At zero, the project's gravity.
@export_range(0, 50, 0.1, "or_greater", "suffix:m/s²") var gravity := 0.0:
	set(value):
		gravity = value
		emit_changed()
## The longest drop that it chooses. At zero, a body that jumps has no limit, and any other stays
## off ledges.
@export_range(0, 50, 0.1, "or_greater", "suffix:m") var max_fall := 0.0:
	set(value):
		max_fall = value
		emit_changed()


func _options(body_gravity: float, is_side_view: bool) -> Dictionary:
	var pull := gravity if gravity != 0 else body_gravity
	var own := {
		"walk_speed": walk_speed,
		"run_speed": run_speed,
		"acceleration": _or_unlimited(acceleration),
		"turn_speed": _or_unlimited(turn_speed),
		"step_height": step_height,
		"voxel_size": voxel_size,
		"jump_height": jump_height if jump_velocity == 0 else jump_velocity ** 2 / (2 * pull),
		"gravity": pull,
		"max_fall": _or_unlimited(max_fall),
		"climbs": true,
	}
	return super(body_gravity, is_side_view).merged(own)
