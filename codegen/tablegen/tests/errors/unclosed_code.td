def A { code c = [{ never closed }; }
