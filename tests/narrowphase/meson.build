test_sources += files('collide.c', 'pair_boxes.c', 'pair_properties.c', 'pair_round_shapes.c')
