@tool
extends RefCounted
## Adds 2D shapes, given in the world, to the graph.

const Outlines := preload("outlines.gd")
const Space := preload("../space.gd")

## A shape thinner than this, in metres, stops nothing.
const LEAST_SIZE := 0.001
## A one-way shape that is turned further than 60° is no floor, and is taken to be solid.
const LEAST_UPRIGHT := 0.5

var graph: SurefootGraph
var space: Space
## The box round all that has been added.
var bounds := Rect2()


func _init(to_graph: SurefootGraph, in_space: Space) -> void:
	graph = to_graph
	space = in_space


## Whether a one-way shape with this transform is a one-way floor.
func is_upright(transform: Transform2D) -> bool:
	return space.kind == Space.Kind.SIDE and transform.y.normalized().y > LEAST_UPRIGHT


func add_polygon(group: int, corners: PackedVector2Array, one_way: bool) -> void:
	if absf(Outlines.signed_area(corners)) < pow(LEAST_SIZE * space.metre, 2):
		return
	if one_way:
		add_segments(group, Outlines.tops(corners), true)
	else:
		include(Outlines.bounds(corners))
		graph.add_polygon(group, corners)


func add_segments(group: int, ends: PackedVector2Array, one_way: bool) -> void:
	for index: int in range(1, ends.size(), 2):
		var along := ends[index] - ends[index - 1]
		if (absf(along.x) if one_way else along.length()) > LEAST_SIZE * space.metre:
			include(Rect2(ends[index - 1], along).abs())
			graph.add_segment(group, ends[index - 1], ends[index], one_way)


func add_ladder(group: int, one_end: Vector2, other_end: Vector2) -> void:
	if space.kind == Space.Kind.SIDE:
		var is_upward := one_end.y > other_end.y
		graph.add_ladder(
			group, one_end if is_upward else other_end, other_end if is_upward else one_end
		)


func include(rect: Rect2) -> void:
	bounds = rect if bounds == Rect2() else bounds.merge(rect)
