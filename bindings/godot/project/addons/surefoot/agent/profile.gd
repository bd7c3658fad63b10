@tool
class_name SurefootProfile
extends Resource
## What [SurefootProfile2D] and [SurefootProfile3D] share. Use one of those, and not this.

const _AREA_KINDS := 32

## Whether it flies, and needs no floor.
@export var flies := false:
	set(value):
		flies = value
		emit_changed()
## How long it stands still before a jump, for an animation.
@export_range(0, 2, 0.01, "or_greater", "suffix:s") var jump_windup := 0.0:
	set(value):
		jump_windup = value
		emit_changed()
## Gravity while it falls, as a multiple of that while it rises.
@export_range(0.1, 10, 0.05) var fall_gravity_scale := 1.0:
	set(value):
		fall_gravity_scale = value
		emit_changed()
## Multiplies the cost of travel in each kind of area, by the kind's number: 1 or more, or
## [constant @GDScript.INF] to keep out. Kinds past the end cost 1.
@export var area_costs := PackedFloat32Array():
	set(value):
		area_costs = value
		emit_changed()


## The library's options, but for those that come from the body. [param body_gravity] is what the
## body has from the project.
func _options(_body_gravity: float, _is_side_view: bool) -> Dictionary:
	var costs := area_costs.duplicate()
	while costs.size() < _AREA_KINDS:
		costs.append(1)
	# The inspector starts each new element at zero.
	for kind: int in costs.size():
		costs[kind] = costs[kind] if costs[kind] != 0 else 1.0
	return {
		"flies": flies,
		"jump_windup": jump_windup,
		"fall_gravity_scale": fall_gravity_scale,
		"area_costs": costs,
		"time_step": 1.0 / Engine.physics_ticks_per_second,
	}


## The inspector cannot show infinity well, so zero stands for it.
static func _or_unlimited(value: float) -> float:
	return value if value != 0 else INF
