export_sources += files('document.c', 'glb.c', 'images.c', 'input.c', 'motion.c', 'nodes.c', 'shapes.c')
