@tool
class_name SurefootArea2D
extends SurefootPart2D
## A box that agents keep out of, such as spikes, or that some find slow, such as water.

const _NOT_WALKABLE := 255

## The size of the box, round this node.
@export var size := Vector2(64, 32)
## Whether every agent keeps out. If not, each profile prices it by its [member kind].
@export var hazard := true
## Its index in [member SurefootProfile.area_costs].
@export_range(1, 31) var kind := 1


func _placement(_kind: Space.Kind) -> Placement:
	var placement := Placement.new(Placement.Kind.AREA, {"kind": _NOT_WALKABLE if hazard else kind})
	placement.set_rect(global_transform * Rect2(-size / 2, size))
	return placement
