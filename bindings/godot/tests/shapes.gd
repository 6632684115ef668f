extends "res://kit.gd"


func hull(half):
	return make(ConvexPolygonShape3D.new(), {points = range(8).map(func(i): return AABB(-half, 2 * half).get_endpoint(i))})


func test_each_convex_shape_rests_on_each_kind_of_ground():
	var grounds = [
		box(30, 0 if is_carom() else 0.001, 30),
		mesh([flat_quad(-15, -15, 30)]),
		make(HeightMapShape3D.new(), {map_width = 30, map_depth = 20}),
		hull(Vector3(50, 0, 50)),
		WorldBoundaryShape3D.new(),
	]
	var shapes = [sphere(), box(), hull(Vector3.ONE / 2), make(CapsuleShape3D.new(), {radius = 0.3, height = 1.0}),
			make(CylinderShape3D.new(), {height = 1.0})]
	var bodies = []
	for i in grounds.size():
		fixed(grounds[i], Vector3(0, -10 * i, 0))
		for k in shapes.size():
			bodies.append(rigid(shapes[k], Vector3(2 * k + 0.3, 0.7 - 10 * i, 0.4), {lock_rotation = true}))
	await ticks(60)
	for i in bodies.size():
		near(bodies[i].position.y, 0.5 - 10 * (i / shapes.size()), 0.03)


func test_a_height_map_has_godots_layout_and_holes():
	var heights = PackedFloat32Array([0, 0, 0, NAN, 0, 2, 0, 0, 0, 0, 0, 0])
	fixed(make(HeightMapShape3D.new(), {map_width = 4, map_depth = 3, map_data = heights}), Vector3.ZERO)
	for point in [Vector3(-0.5, 2, 0), Vector3(-1.2, 0, -0.7), Vector3(-0.7, 1.2, -0.2), Vector3(0.2, 0.6, -0.5)]:
		near(ray(point + Vector3.UP * 5, point + Vector3.DOWN * 5).position, point, 0.02)
	check(ray(Vector3(1.3, 5, -0.8), Vector3(1.3, -5, -0.8)).is_empty())


func test_a_world_boundary_follows_its_plane():
	var distance = 3 if is_carom() else 0 # the ray misses Jolt's plane unless that passes through its origin
	fixed(make(WorldBoundaryShape3D.new(), {plane = Plane(Vector3.LEFT, -distance)}), Vector3(4 - distance, 0, 0))
	var hit = ray(Vector3.ZERO, Vector3(9, 0, 0))
	near(hit.position, Vector3(4, 0, 0), 1e-3)
	near(hit.normal, Vector3.LEFT, 1e-4)


func test_scales_multiply_and_edits_take_effect():
	var shape = box()
	var body = fixed(shape, Vector3.ZERO, {scale = Vector3(2, 4, 2)})
	var child = body.get_child(0)
	var top = func(): return ray(Vector3(0, 20, 0), Vector3(0, -20, 0)).get("position", Vector3.INF).y
	near(top.call(), 2, 1e-3)
	child.transform = Transform3D(Basis().scaled(Vector3.ONE * 2), Vector3.UP)
	await ticks(1)
	near(top.call(), 8, 1e-3)
	shape.size = Vector3.ONE * 2
	await ticks(1)
	near(top.call(), 12, 1e-3)
	child.disabled = true
	await ticks(1)
	equal(top.call(), INF)


func test_shapes_keep_their_indices_when_one_is_removed():
	var body = fixed(box(), Vector3.ZERO)
	attach(body, sphere(), Vector3(3, 0, 0))
	equal(ray(Vector3(3, 5, 0), Vector3(3, -5, 0)).shape, 1)
	body.get_child(0).free()
	await ticks(1)
	equal(ray(Vector3(3, 5, 0), Vector3(3, -5, 0)).shape, 0)
	check(ray(Vector3(0, 5, 0), Vector3(0, -5, 0)).is_empty())


func test_a_separation_ray_holds_up_a_rigid_body():
	ground()
	var body = rigid(sphere(0.2), Vector3(0, 1.2, 0), {lock_rotation = true})
	attach(body, SeparationRayShape3D.new()).rotation.x = PI / 2
	await ticks(60)
	near(body.position.y, 1, 0.03)
	check(ray(Vector3(-2, 0.5, 0), Vector3(2, 0.5, 0)).is_empty())
