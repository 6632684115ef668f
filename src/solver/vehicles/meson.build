common_sources += files('driver.c', 'plan.c')
kernel_sources += files('prepare.c', 'solve.c')
