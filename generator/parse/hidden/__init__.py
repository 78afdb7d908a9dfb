"""What an author means to hide. It is cut from the source, so no later stage can publish it by mistake."""
