@tool
extends RefCounted
## Messages in Godot's log, each with the node that it is about.


static func error(node: Node, message: String) -> void:
	push_error(_about(node, message))


static func warning(node: Node, message: String) -> void:
	push_warning(_about(node, message))


## Logs the graph's latest refusal, if there is one, and says whether there was none.
static func check(graph: SurefootGraph, node: Node) -> bool:
	var message := graph.take_error()
	if message:
		error(node, message)
	return message.is_empty()


## Like [method check], for a call that is made again and again. Only the first of a node's refusals
## in a row is logged. [param refused] has the instance ids of the nodes that were refused last.
static func check_repeated(graph: SurefootGraph, node: Node, refused: Dictionary) -> bool:
	var message := graph.take_error()
	if message.is_empty():
		refused.erase(node.get_instance_id())
	elif not refused.has(node.get_instance_id()):
		refused[node.get_instance_id()] = true
		error(node, message)
	return message.is_empty()


static func _about(node: Node, message: String) -> String:
	var place := str(node.get_path()) if node.is_inside_tree() else str(node.name)
	return "Surefoot, %s: %s" % [place, message]
