def test_a_project_inside_the_workspace_learns_from_its_own_documents(editor, tmp_path):
    (inner := tmp_path / "docs").mkdir()
    (inner / "plainsense.toml").touch()
    (inner / "a.md").write_text("Tighten the bolt with a wrench.")
    editor.execute("plainsense.learn")
    assert "wrench" in (inner / ".plainsense" / "learned.jsonl").read_text()
    assert not (tmp_path / ".plainsense").exists()
