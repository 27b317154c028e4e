async def test_from_a_conflict_to_its_correction_and_a_claim(using, document):
    document.write_text(
        "1. Visitors must wear a badge.\n2. Drivers must not enter the vault.\n3. Drivers may enter the vault.\n"
    )
    async with using() as user:
        assert user.conflicts == [["2", "3"]]
        await user.press("2", "l", "enter", "enter", "exclamation_mark")
        assert "Gone – Conflict: 2 and 3." in user.notice
        # The next claim needs the model again.
        reader = user.bench.audit._reader._worker.start()
        reader.kill()
        reader.wait()
        await user.press("a")
        await user.enter("Visitors must wear a badge.")
        assert "✓ Follows from the text" in user.sees
