@tool
class_name SurefootArea3D
extends SurefootPart3D
## A box that agents keep out of, such as spikes, or that some find slow, such as water.

const _NOT_WALKABLE := 255

## The size of the box, round this node.
@export var size := Vector3(2, 2, 2)
## Whether every agent keeps out. If not, each profile prices it by its [member kind].
@export var hazard := true
## Its index in [member SurefootProfile.area_costs].
@export_range(1, 31) var kind := 1


func _placement(_kind: Space.Kind) -> Placement:
	var placement := Placement.new(Placement.Kind.AREA, {"kind": _NOT_WALKABLE if hazard else kind})
	placement.set_local_box(self, AABB(-size / 2, size))
	return placement
