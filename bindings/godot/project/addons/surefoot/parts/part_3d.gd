@tool
class_name SurefootPart3D
extends Node3D
## What the 3D nodes that are placed in a level share. Add one that extends this.
##
## It counts for every [SurefootLevel3D] whose parent it is under. Its properties and its place may
## be changed at any time.

const Placement := preload("placement.gd")
const Space := preload("../space.gd")
const Warnings := preload("../editor/warnings.gd")

## Whether agents know of it.
@export var enabled := true


func _notification(what: int) -> void:
	if what == NOTIFICATION_ENTER_TREE:
		set_physics_process_internal(Engine.is_editor_hint())
	elif what == NOTIFICATION_INTERNAL_PHYSICS_PROCESS:
		Warnings.keep_fresh(self)


func _get_configuration_warnings() -> PackedStringArray:
	return Warnings.of_part(self)


## What it wants in a level of this kind now. Null for nothing.
func _placement(_kind: Space.Kind) -> Placement:
	return null
