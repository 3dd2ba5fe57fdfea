"""The application's host on a network: uvicorn, threads, processes, limits and phones."""
