@tool
class_name SurefootLadder2D
extends Node2D
## An upright ladder, whose bottom is at this node. Side view only.
##
## Agents get on and off at any floor that it crosses or passes. In a [TileSet], a boolean custom
## data layer named [code]ladder[/code] does the same for tiles.

const Warnings := preload("../editor/warnings.gd")

## How far up it reaches.
@export_range(1, 1000, 1, "or_greater", "suffix:px") var height := 96.0:
	set(value):
		height = value
		queue_redraw()


func _notification(what: int) -> void:
	if what == NOTIFICATION_DRAW and Engine.is_editor_hint():
		draw_dashed_line(Vector2.ZERO, Vector2(0, -height), Color.WHITE)


func _get_configuration_warnings() -> PackedStringArray:
	return Warnings.of_part(self)
