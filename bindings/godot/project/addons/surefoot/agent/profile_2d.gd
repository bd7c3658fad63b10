@tool
class_name SurefootProfile2D
extends SurefootProfile
## How one kind of 2D enemy moves, in pixels.
##
## Its size and corners come from its body's collision shapes, its steepest slope from
## [member CharacterBody2D.floor_max_angle], and its gravity and tick rate from the project. A
## change takes effect when the level has been baked for it.

## The speed of a patrol.
@export_range(0, 1000, 1, "or_greater", "suffix:px/s") var walk_speed := 80.0:
	set(value):
		walk_speed = value
		emit_changed()
## The speed of every other move, and the most that it moves sideways in the air.
@export_range(1, 1000, 1, "or_greater", "suffix:px/s") var run_speed := 160.0:
	set(value):
		run_speed = value
		emit_changed()
## How fast its speed changes on the ground. At zero, it changes at once.
@export_range(0, 5000, 1, "or_greater", "suffix:px/s²") var acceleration := 0.0:
	set(value):
		acceleration = value
		emit_changed()
## The highest step that it takes without a jump.
@export_range(0, 64, 0.5, "or_greater", "suffix:px") var step_height := 4.0:
	set(value):
		step_height = value
		emit_changed()

@export_group("Jumps and falls")
## How high its feet rise in its strongest jump. At zero, it does not jump.
@export_range(0, 500, 1, "or_greater", "suffix:px") var jump_height := 80.0:
	set(value):
		jump_height = value
		emit_changed()
## Unless it is zero, this gives the strongest jump in place of [member jump_height]. Its sign does
## not matter.
@export_range(-1000, 1000, 1, "or_less", "or_greater", "suffix:px/s") var jump_velocity := 0.0:
	set(value):
		jump_velocity = value
		emit_changed()
## How fast its sideways speed changes in the air. At zero, it changes at once.
@export_range(0, 5000, 1, "or_greater", "suffix:px/s²") var air_acceleration := 0.0:
	set(value):
		air_acceleration = value
		emit_changed()
## At zero, the project's gravity, times a rigid body's gravity scale.
@export_range(0, 5000, 1, "or_greater", "suffix:px/s²") var gravity := 0.0:
	set(value):
		gravity = value
		emit_changed()
## The longest drop that it chooses. At zero, there is no limit.
@export_range(0, 2000, 1, "or_greater", "suffix:px") var max_fall := 0.0:
	set(value):
		max_fall = value
		emit_changed()
## The fastest that it falls. At zero, there is no limit.
@export_range(0, 5000, 1, "or_greater", "suffix:px/s") var terminal_speed := 0.0:
	set(value):
		terminal_speed = value
		emit_changed()

@export_group("Abilities")
## Whether it drops through one-way floors.
@export var drops_through := true:
	set(value):
		drops_through = value
		emit_changed()
## Whether it uses ladders.
@export var climbs := true:
	set(value):
		climbs = value
		emit_changed()
## Its speed on a ladder.
@export_range(1, 1000, 1, "or_greater", "suffix:px/s") var climb_speed := 100.0:
	set(value):
		climb_speed = value
		emit_changed()
## How many more times it can jump before it lands. 1 is a double jump.
@export_range(0, 8) var air_jumps := 0:
	set(value):
		air_jumps = value
		emit_changed()
## The velocity of a jump from a wall: away from it, and upwards. The signs do not matter. At zero,
## it cannot.
@export var wall_jump_velocity := Vector2.ZERO:
	set(value):
		wall_jump_velocity = value
		emit_changed()
## The speed of a level dash, which it can make once in a flight. At zero, it cannot.
@export_range(0, 2000, 1, "or_greater", "suffix:px/s") var dash_speed := 0.0:
	set(value):
		dash_speed = value
		emit_changed()
## How long a dash lasts.
@export_range(0.02, 1, 0.01, "or_greater", "suffix:s") var dash_time := 0.2:
	set(value):
		dash_time = value
		emit_changed()
## Whether a flyer in side view finds ways round solids. If not, it flies straight at its goal.
@export var avoids_solids := true:
	set(value):
		avoids_solids = value
		emit_changed()


func _options(body_gravity: float, is_side_view: bool) -> Dictionary:
	var options := super(body_gravity, is_side_view)
	var pull := gravity if gravity != 0 else body_gravity
	(
		options
		. merge(
			{
				"walk_speed": walk_speed,
				"run_speed": run_speed,
				"climb_speed": climb_speed,
				"acceleration": _or_unlimited(acceleration),
				"gravity": pull,
			}
		)
	)
	if is_side_view and flies:
		options.avoids_solids = avoids_solids
	elif is_side_view:
		options.merge(_walker_options(pull))
	return options


func _walker_options(pull: float) -> Dictionary:
	return {
		"step_height": step_height,
		"jump_height": jump_height if jump_velocity == 0 else jump_velocity ** 2 / (2 * pull),
		"air_acceleration": _or_unlimited(air_acceleration),
		"max_fall": _or_unlimited(max_fall),
		"terminal_speed": _or_unlimited(terminal_speed),
		"drops_through": drops_through,
		"climbs": climbs,
		"air_jumps": air_jumps,
		"wall_jump": wall_jump_velocity.abs(),
		"dash_speed": dash_speed,
		"dash_time": dash_time if dash_speed != 0 else 0.0,
	}
