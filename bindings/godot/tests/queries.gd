extends "res://kit.gd"


func probe(shape, at, properties = {}):
	return make(PhysicsShapeQueryParameters3D.new(), properties.merged({shape = shape, transform = Transform3D(Basis(), at)}))


func test_a_ray_obeys_its_filter():
	var area = add(Area3D.new(), box(), Vector3(2, 0, 0))
	var first = fixed(box(), Vector3(4, 0, 0))
	var second = fixed(box(), Vector3(6, 0, 0), {collision_layer = 2})
	var end = Vector3(9, 0, 0)
	var hit = ray(Vector3.ZERO, end)
	equal([hit.collider, hit.rid, hit.collider_id, hit.shape], [first, first.get_rid(), first.get_instance_id(), 0])
	near(hit.position, Vector3(3.5, 0, 0), 1e-4)
	near(hit.normal, Vector3.LEFT, 1e-4)
	equal(ray(Vector3.ZERO, end, {collide_with_areas = true}).collider, area)
	equal(ray(Vector3.ZERO, end, {collision_mask = 2}).collider, second)
	equal(ray(Vector3.ZERO, end, {exclude = [first.get_rid()]}).collider, second)
	check(ray(Vector3.ZERO, end, {collide_with_bodies = false}).is_empty())
	equal(ray(first.position, end).collider, second)
	hit = ray(first.position, end, {hit_from_inside = true})
	equal([hit.collider, hit.position, hit.normal], [first, first.position, Vector3.ZERO])


func test_a_ray_hits_a_back_face_only_if_both_allow_it():
	var roof = fixed(box(20, 1, 20), Vector3(0, 3, 0))
	for is_two_sided in [false, true]:
		var at = Vector3(5 * int(is_two_sided), 0, 0)
		var sheet = fixed(mesh([flat_quad(-1, -0.5, 2)], is_two_sided), at)
		equal(ray(at + Vector3.UP, at + Vector3.DOWN).collider, sheet)
		for hits_backs in [false, true]:
			var hit = ray(at + Vector3.DOWN, at + Vector3.UP * 5, {hit_back_faces = hits_backs})
			equal(hit.collider, sheet if is_two_sided and hits_backs else roof)


func test_points_and_shapes_list_what_they_overlap():
	var bodies = [0, 2, 4].map(func(x): return fixed(box(), Vector3(x, 0, 0)))
	var found = queries().intersect_point(make(PhysicsPointQueryParameters3D.new(), {position = Vector3(2.2, 0, 0)}))
	equal(found.map(func(hit): return hit.collider), [bodies[1]])
	equal(queries().intersect_shape(probe(sphere(1.4), Vector3(2, 0, 0))).size(), 1)
	equal(queries().intersect_shape(probe(sphere(1.4), Vector3(2, 0, 0), {margin = 0.2})).size(), 3)
	equal(queries().intersect_shape(probe(sphere(9), Vector3.ZERO), 2).size(), 2)


func test_a_cast_brackets_its_hit():
	ground()
	fixed(box(), Vector3(0, 4.5, 0))
	for margin in [0.0, 0.4]:
		var fractions = queries().cast_motion(probe(sphere(), Vector3(0, 4.5, 0), {motion = Vector3(0, -8, 0), margin = margin}))
		near(fractions[0], (4 - margin) / 8, 1e-3)
		check(fractions[0] < fractions[1] and fractions[1] < fractions[0] + 1e-3)
	equal(queries().cast_motion(probe(sphere(), Vector3(5, 2, 0), {motion = Vector3.RIGHT})), PackedFloat32Array([1, 1]))


func test_contacts_have_points_and_velocities():
	var base = ground({constant_linear_velocity = Vector3.RIGHT})
	var sunk = probe(sphere(), Vector3(3, 0.4, 0))
	var points = queries().collide_shape(sunk)
	equal(points.size(), 2)
	near(points[0], Vector3(3, -0.1, 0), 1e-3)
	near(points[1], Vector3(3, 0, 0), 1e-3)
	var rest = queries().get_rest_info(sunk)
	equal([rest.rid, rest.linear_velocity], [base.get_rid(), Vector3.RIGHT])
	near(rest.normal, Vector3.UP, 1e-3)
	equal(queries().collide_shape(probe(box(), Vector3(0, 0.4, 0))).size(), 8)
	check(queries().get_rest_info(probe(sphere(), Vector3.UP)).is_empty())


func test_cast_nodes_find_the_ground():
	var base = fixed(mesh([flat_quad(-5, -5, 10)]), Vector3.ZERO)
	var down = {position = Vector3(1, 3, 0), target_position = Vector3(0, -5, 0)}
	var casts = [make(RayCast3D.new(), down), make(ShapeCast3D.new(), down.merged({shape = sphere()}))]
	var arm = make(SpringArm3D.new(), {position = Vector3(0, 2, 0), rotation = Vector3(PI / 2, 0, 0), spring_length = 5.0,
			shape = sphere()})
	(casts + [arm]).map(add_child)
	await ticks(2)
	equal([casts[0].get_collider(), casts[1].get_collider(0)], [base, base])
	near(casts[1].get_collision_point(0), Vector3(1, 0, 0), 1e-2)
	near(arm.get_hit_length(), 1.5, 0.02)


func test_a_ray_hits_a_front_that_lies_on_a_back():
	var up = flat_quad(-1, -1, 2)
	var down = up.duplicate()
	down.reverse()
	fixed(mesh([up, down]), Vector3.ZERO)
	fixed(mesh([down]), Vector3(5, 0, 0))
	fixed(box(), Vector3(5, -0.5, 0))
	fixed(mesh([down], true), Vector3(10, 0, 0))
	fixed(mesh([up]), Vector3(10, 0, 0))
	await ticks(1)
	for side in [Vector3.UP, Vector3.DOWN]:
		equal(ray(side + Vector3(0.2, 0, 0.1), -side).get("normal"), side)
	equal(ray(Vector3(5.2, 1, 0), Vector3(5.2, -2, 0)).get("normal"), Vector3.UP)
	equal(ray(Vector3(10.2, 1, 0), Vector3(10.2, -2, 0), {hit_back_faces = false}).get("normal"), Vector3.UP)


func test_a_ray_finds_the_nearest_face_that_it_may_hit():
	var field = fixed(HeightMapShape3D.new(), Vector3(0, 1, 0))
	var sheet = fixed(mesh([flat_quad(-1, -1, 2)], true), Vector3(0, 2, 0))
	var roof = fixed(box(), Vector3(0, 4, 0))
	await ticks(1)
	var top = Vector3(0.2, 9, 0.1)
	equal(ray(Vector3(0.2, 0, 0.1), top).collider, field)
	equal(ray(Vector3(0.2, 1.5, 0.1), top).collider, sheet)
	equal(ray(Vector3(0.2, 0, 0.1), top, {hit_back_faces = false}).collider, roof)
	for hits_backs in [false, true]:
		equal(ray(top, Vector3.ZERO, {hit_back_faces = hits_backs}).collider, roof)
		equal(ray(Vector3(0.2, 3, 0.1), Vector3.ZERO, {hit_back_faces = hits_backs}).collider, sheet)
