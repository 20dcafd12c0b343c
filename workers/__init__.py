"""Jobs: their store in Redis, and the Celery workers that run them."""
