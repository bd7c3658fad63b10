@tool
class_name SurefootObstacle2D
extends SurefootPart2D
## Makes its parent a crate or a door, which may move, open or be freed at any time.
##
## It is the box round its parent's enabled collision shapes, so disabling those opens it.

const Outlines := preload("../geometry/outlines.gd")

## In side view, whether agents jump over it and stand on it. If not, it only closes the ways
## through it, and costs less to move.
@export var standable := true


func _placement(kind: Space.Kind) -> Placement:
	var corners := Outlines.of_body(get_parent())
	if corners.is_empty():
		return null
	var placement := Placement.new(
		Placement.Kind.OBSTACLE, {"standable": standable and kind == Space.Kind.SIDE}
	)
	placement.set_rect(Outlines.bounds(corners))
	return placement
