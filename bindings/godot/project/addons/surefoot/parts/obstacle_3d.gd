@tool
class_name SurefootObstacle3D
extends SurefootPart3D
## Makes its parent a crate or a door, which may move, open or be freed at any time.
##
## It is the upright box round its parent's enabled collision shapes, so disabling those opens it.
## Agents steer round it while it moves, and it closes ways once it has stood for half a second.

const BodyShape := preload("../motor/body_shape.gd")


func _placement(_kind: Space.Kind) -> Placement:
	var box := BodyShape.local_box(get_parent())
	if not box.has_volume() or not get_parent() is Node3D:
		return null
	var placement := Placement.new(Placement.Kind.OBSTACLE, {})
	placement.set_local_box(get_parent() as Node3D, box)
	return placement
