@tool
extends RefCounted
## The size of a node's collision shapes, and where its feet are.

const Outlines := preload("../geometry/outlines.gd")
const Space := preload("../space.gd")

## Sizes are rounded to this, so that an enemy has the same profile wherever it stands.
const PIXEL_STEP := 1.0 / 16
const UNIT_STEP := 0.005

## Width and height. Zero if the node has no shapes, and then its origin is its feet.
var size := Vector2.ZERO
var corner_radius := 0.0

var _node: Node
## The middle of the shapes in the node's own space, which follows a flip or a turn.
var _middle := Vector3.ZERO
var _middle_to_feet := Vector3.ZERO


func _init(node: Node, kind: Space.Kind) -> void:
	_node = node
	if kind == Space.Kind.MESH:
		_measure_3d(node as Node3D)
	else:
		_measure_2d(node as Node2D, kind == Space.Kind.SIDE)


## The box round a node's enabled collision shapes, in its own space.
static func local_box(node: Node) -> AABB:
	var box := AABB()
	for child: Node in node.get_children():
		var shape := child as CollisionShape3D
		if shape and shape.shape and not shape.disabled:
			var own := shape.transform * _box_of(shape.shape)
			box = box.merge(own) if box.has_surface() else own
	return box


## The middle of the bottom of the shapes, in the world. Seen from above, it is their middle.
func feet() -> Vector3:
	if _node is Node3D:
		return (_node as Node3D).global_transform * _middle + _middle_to_feet
	var middle := (_node as Node2D).global_transform * Vector2(_middle.x, _middle.y)
	return Vector3(middle.x, middle.y, 0) + _middle_to_feet


static func _box_of(shape: Shape3D) -> AABB:
	var extent := Vector3.ZERO
	if shape is BoxShape3D:
		extent = (shape as BoxShape3D).size
	elif shape is CapsuleShape3D or shape is CylinderShape3D or shape is SphereShape3D:
		extent = Vector3.ONE * 2 * shape.get(&"radius")
		extent.y = extent.y if shape is SphereShape3D else shape.get(&"height")
	else:
		return shape.get_debug_mesh().get_aabb()
	return AABB(-extent / 2, extent)


func _measure_2d(node: Node2D, is_side_view: bool) -> void:
	var corners := Outlines.of_body(node)
	if corners.is_empty():
		return
	var box := Outlines.bounds(corners)
	_middle = Space.lift(node.to_local(box.get_center()))
	size = box.size.snappedf(PIXEL_STEP)
	if not is_side_view:
		size = Vector2.ONE * maxf(size.x, size.y)
		return
	_middle_to_feet.y = box.size.y / 2
	# What the flat part of the underside lacks of the width is round, or cut off.
	var sole := PackedVector2Array()
	for corner: Vector2 in corners:
		if corner.y > box.end.y - PIXEL_STEP / 4:
			sole.append(corner)
	var cut := snappedf((box.size.x - Outlines.bounds(sole).size.x) / 2, PIXEL_STEP / 2)
	corner_radius = minf(cut, minf(size.x, size.y) / 2)


func _measure_3d(node: Node3D) -> void:
	var box := local_box(node)
	var scaled := box.size * node.global_basis.get_scale().abs()
	_middle = box.get_center()
	_middle_to_feet.y = -scaled.y / 2
	var width := maxf(scaled.x, scaled.z)
	for child: Node in node.get_children():
		# The corners of a box reach farther than its sides.
		if child is CollisionShape3D and (child as CollisionShape3D).shape is BoxShape3D:
			width = Vector2(scaled.x, scaled.z).length()
	size = Vector2(width, scaled.y).snappedf(UNIT_STEP)
