@tool
class_name SurefootPlatform2D
extends SurefootPart2D
## Makes its parent a lift or a ferry, which agents wait for, board and ride. Side view only.
##
## Add it to an [AnimatableBody2D] that your script or an [AnimationPlayer] moves. Its floor is the
## top of the box round that body's collision shapes.

const Outlines := preload("../geometry/outlines.gd")

## Where the body turns or rests, as offsets from where it starts. It goes straight from each to
## the next, and back.
@export var stops := PackedVector2Array([Vector2.ZERO, Vector2(0, -128)])
## What a ride costs a route, with the usual wait.
@export_range(0, 60, 0.1, "or_greater", "suffix:s") var cost := 4.0

## The middle of its top at the level's first step, and its width then. Measuring the width again
## would give another rounding error in each step.
var _start := Vector2.INF
var _width := 0.0


func _placement(kind: Space.Kind) -> Placement:
	var corners := Outlines.of_body(get_parent())
	if corners.is_empty() or kind != Space.Kind.SIDE:
		return null
	var box := Outlines.bounds(corners)
	var top := Vector2(box.get_center().x, box.position.y)
	if not _start.is_finite() or Engine.is_editor_hint():
		_start = top
	if absf(box.size.x - _width) > 0.1:
		_width = box.size.x
	var placement := Placement.new(Placement.Kind.PLATFORM, {"width": _width, "cost": cost})
	placement.set_rect(Rect2(box.position, Vector2(box.size.x, 0)))
	for stop: Vector2 in stops:
		placement.stops.append(Space.lift(_start + stop))
	return placement
