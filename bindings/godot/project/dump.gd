extends SceneTree
func _initialize() -> void:
	var a := OS.get_cmdline_user_args()
	var c := preload("trial/generated_2d.gd").shapes(a[0])
	root.add_child(c.root)
	await process_frame
	print(c.size, " run ", c.profile.run_speed, " jump ", c.profile.jump_height, " acc ", c.profile.acceleration, " air ", c.profile.air_jumps)
	for n: Node in c.root.get_children():
		var p := preload("addons/surefoot/geometry/outlines.gd").of_body(n)
		if p and preload("addons/surefoot/geometry/outlines.gd").bounds(p).grow(130).has_point(Vector2(float(a[1]), float(a[2]))) or n is AnimatableBody2D:
			print(n.get_class(), p, n.get_child(-1).get("one_way_collision"), " ", n.get("speed"), " ", n.get("rest"), " ", n.get_child(0).get("stops"))
	quit()
